/* A world or saved game of ZZT: a header, and then each board behind its size. */
#include "board.h"

#define SIGNATURE "\xFF\xFF"

enum {
    LAST_BOARD_AT = 2,
    CURRENT_BOARD_AT = 17,
    NAME_AT = 29,
    NAME_MAX_LENGTH = 20,
    IS_SAVED_AT = 264,
    HEADER_SIZE = 512,
    BOARDS_MAX = 256,

    TITLE_MAX_LENGTH = 50,
    SETTINGS_SIZE = 86,
    IS_DARK_AT = 1,
    EXITS_AT = 2,
    BOARD_SIZE_MIN = 1 + TITLE_MAX_LENGTH + SETTINGS_SIZE,

    ACTOR_SIZE = 33,
    STEP_X_AT = 2,
    STEP_Y_AT = 4,
    PARAMETER_AT = 8,
    PROGRAM_SIZE_AT = 23,
};

static rd_grade probe(const rd_glimpse *file) {
    const uint8_t *head = file->head;
    bool fits = file->head_size > HEADER_SIZE + 2 && rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) &&
                rd_le16(head + LAST_BOARD_AT) < BOARDS_MAX && head[NAME_AT] <= NAME_MAX_LENGTH &&
                rd_le16(head + HEADER_SIZE) >= BOARD_SIZE_MIN &&
                head[HEADER_SIZE + 2] <= TITLE_MAX_LENGTH;
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

/* A string of Turbo Pascal: its length, and a field of fixed size. */
static void put_string(rd_node parent, const char *key, const uint8_t *field, size_t room) {
    rd_put_text(parent, key, field + 1, (size_t)rd_min(field[0], room), RD_CP437);
}

static bool read_tiles(rd_reader *in, zzt_tile *tiles) {
    for (size_t done = 0; done < ZZT_TILES && rd_ok(in);) {
        const uint8_t *run = rd_field(in, 3);
        size_t count = run[0] != 0 ? run[0] : 256;
        if (count > ZZT_TILES - done) {
            return rd_fail(in, RD_CORRUPT, "a run of tiles passes the end of its board");
        }
        while (count-- > 0) {
            tiles[done++] = (zzt_tile){.element = run[1], .color = run[2]};
        }
    }
    return rd_ok(in);
}

static bool confirm(rd_job *job) {
    zzt_tile tiles[ZZT_TILES];
    rd_reader in = rd_input(job);
    if (rd_name_matches(rd_name(job), "*.ZZT")) {
        return true;
    }
    rd_seek(&in, HEADER_SIZE);
    rd_reader board = rd_take(&in, rd_u16le(&in));
    return rd_skip(&board, 1 + TITLE_MAX_LENGTH) && read_tiles(&board, tiles) &&
           rd_need(&board, SETTINGS_SIZE + ACTOR_SIZE);
}

static void read_settings(rd_reader *in, rd_node facts) {
    static const char *const exits[] = {"north", "south", "west", "east"};
    uint8_t settings[SETTINGS_SIZE];
    rd_bytes(in, settings, sizeof settings);
    rd_put_bool(facts, "dark", settings[IS_DARK_AT] != 0);
    for (size_t i = 0; i < RD_COUNT(exits); i++) {
        if (settings[EXITS_AT + i] != 0) {
            rd_put_number(facts, exits[i], settings[EXITS_AT + i]);
        }
    }
}

static void read_program(rd_reader *in, size_t size, rd_node facts) {
    uint8_t *text = rd_load(in, size);
    if (text == NULL) {
        return;
    }
    for (size_t i = 0; i < size; i++) {
        text[i] = text[i] == '\r' ? '\n' : text[i];
    }
    rd_put_text(facts, "text", text, size, RD_CP437);
    rd_release(in->job, text);
}

static void read_actor(rd_reader *in, zzt_tile *tiles, rd_node programs) {
    uint8_t actor[ACTOR_SIZE];
    rd_bytes(in, actor, sizeof actor);
    unsigned x = actor[0] - 1U;
    unsigned y = actor[1] - 1U;
    if (x < ZZT_COLUMNS && y < ZZT_ROWS && !tiles[y * ZZT_COLUMNS + x].is_actor) {
        zzt_tile *tile = &tiles[y * ZZT_COLUMNS + x];
        tile->is_actor = true;
        tile->parameter = actor[PARAMETER_AT];
        tile->step_x = (int16_t)rd_le16(actor + STEP_X_AT);
        tile->step_y = (int16_t)rd_le16(actor + STEP_Y_AT);
    }
    /* A negative size names another actor, whose program this one shares. */
    int16_t size = (int16_t)rd_le16(actor + PROGRAM_SIZE_AT);
    if (size > 0) {
        rd_node program = rd_put_record(programs, NULL);
        rd_put_number(program, "x", actor[0]);
        rd_put_number(program, "y", actor[1]);
        read_program(in, (size_t)size, program);
    }
}

static void save_board(rd_reader *in, unsigned number) {
    uint8_t title[1 + TITLE_MAX_LENGTH];
    zzt_tile tiles[ZZT_TILES];
    rd_bytes(in, title, sizeof title);
    if (!read_tiles(in, tiles)) {
        return;
    }
    rd_node facts = rd_facts(in->job);
    put_string(facts, "title", title, TITLE_MAX_LENGTH);
    read_settings(in, facts);
    rd_node programs = rd_put_list(facts, "programs");
    for (int others = rd_s16le(in); others >= 0 && rd_ok(in); others--) {
        read_actor(in, tiles, programs);
    }
    if (!rd_ok(in)) {
        return;
    }
    rd_save_facts(facts, "boards/%03u.json", number);
    if (rd_renders(in->job)) {
        zzt_draw_board(in->job, tiles, rd_print("boards/%03u.png", number).chars);
    }
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t header[HEADER_SIZE];
    if (!rd_bytes(&in, header, sizeof header) || memcmp(header, RD_LITERAL(SIGNATURE)) != 0) {
        rd_fail(&in, RD_UNSUPPORTED, "the file does not start as a world of ZZT does");
        return;
    }
    unsigned count = rd_le16(header + LAST_BOARD_AT) + 1U;
    for (unsigned i = 0; i < count && rd_ok(&in); i++) {
        rd_fault fault;
        rd_reader stored = rd_take(&in, rd_u16le(&in));
        rd_reader board = rd_attempt(&stored, &fault);
        if (rd_ok(&in)) {
            save_board(&board, i);
            rd_report(&board);
        }
    }
    rd_extent(job, rd_tell(&in));
    rd_node info = rd_facts(job);
    put_string(info, "name", header + NAME_AT, NAME_MAX_LENGTH);
    rd_put_number(info, "board_count", count);
    rd_put_number(info, "current_board", rd_le16(header + CURRENT_BOARD_AT));
    rd_put_bool(info, "saved_game", header[IS_SAVED_AT] != 0);
    rd_save_facts(info, "info.json");
}

RD_FORMAT(zzt_world_format, .id = "zzt-world", .description = "ZZT world or saved game",
          .recognition = "FF FF and a header that fits, with a whole first board or the name *.ZZT",
          .artifacts = "boards/NNN.png, boards/NNN.json, info.json", .memory = 64 * 1024,
          .probe = probe, .confirm = confirm, .decode = decode);
