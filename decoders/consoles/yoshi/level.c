/* A room's object stream as a file, NAME-obj.bin, with its sprites in NAME-spr.bin. */
#include "shared/companion.h"
#include "shared/names.h"
#include "yoshi/room.h"

enum {
    SMALLEST_LEVEL = YOSHI_HEADER_SIZE + YOSHI_OBJECT_SIZE + 1,
    SPARE_HEADER_BITS = 0x1F, /* of its last byte */
    OBJECTS_PER_ODDITY = 64,  /* leeway for edited rooms */
    ENTRANCES = 16,           /* the game's rooms use 0 to 10 */
    MINI_GAMES = 16,          /* they use 0 to 6 */
};

enum { OPTION_HEADER };

static const rd_option options[] = {
    [OPTION_HEADER] = {.name = "header",
                       .description = "0 for a stream without a header; the default is 1, "
                                      "except for level-38-obj.bin",
                       .type = RD_NUMBER,
                       .max = 1},
};

static bool has_usual_name(const char *name) {
    return name_ends_with(name, "-obj.bin");
}

static bool is_opening_scene(const char *name) {
    return rd_name_matches(name, "level-38-obj.bin");
}

static rd_grade probe(const rd_glimpse *file) {
    if (file->size < SMALLEST_LEVEL || file->size > YOSHI_STREAM_MAX) {
        return RD_NO;
    }
    if (is_opening_scene(file->name)) {
        return RD_BY_NAME;
    }
    /* One of the game's sprite files also parses as a level. */
    if ((file->head[YOSHI_HEADER_SIZE - 1] & SPARE_HEADER_BITS) != 0 ||
        name_ends_with(file->name, "-spr.bin")) {
        return RD_NO;
    }
    if (file->tail[file->tail_size - 1] == YOSHI_TERMINATOR) {
        return RD_BY_STRUCTURE;
    }
    return has_usual_name(file->name) ? RD_BY_NAME : RD_NO;
}

static bool lies_within_bounds(const yoshi_room *room) {
    uint8_t rows = 0;
    for (uint32_t i = 0; i < room->object_count; i++) {
        rows |= room->objects[i].y;
    }
    for (uint32_t i = 0; i < room->exit_count; i++) {
        rows |= room->exits[i].y;
    }
    return rows < YOSHI_ROOM_HEIGHT;
}

static bool fits(int start, int size, int limit) {
    int last = size > 0 ? start + size - 1 : start + size + 1;
    return last >= 0 && last < limit;
}

/* Nearly any bytes parse as objects, but those of a picture reach out of the room, and zeros pile
 * up in its corner. The game's own rooms have none outside and at most one there. */
static bool has_likely_objects(const yoshi_room *room) {
    uint32_t outside = 0;
    uint32_t in_corner = 0;
    for (uint32_t i = 0; i < room->object_count; i++) {
        const yoshi_object *object = &room->objects[i];
        outside += !fits(object->x, object->width, YOSHI_ROOM_WIDTH) ||
                   !fits(object->y, object->height, YOSHI_ROOM_HEIGHT);
        in_corner += object->x == 0 && object->y == 0;
    }
    uint32_t excused = room->object_count / OBJECTS_PER_ODDITY;
    return outside <= excused && in_corner <= 1 + excused;
}

static bool has_likely_exits(const yoshi_room *room) {
    for (uint32_t i = 0; i < room->exit_count; i++) {
        const yoshi_exit *door = &room->exits[i];
        bool is_to_room = door->destination < YOSHI_SLOTS;
        if (is_to_room ? door->entrance >= ENTRANCES
                       : door->destination >= YOSHI_SLOTS + MINI_GAMES) {
            return false;
        }
    }
    return true;
}

/* Any run of zeros parses as extended objects 00 in the room's corner. */
static bool is_blank(const yoshi_room *room) {
    uint8_t bits = 0;
    for (uint32_t i = 0; i < room->object_count; i++) {
        const yoshi_object *object = &room->objects[i];
        bits |= object->id | object->extended_id | object->x | object->y;
    }
    return bits == 0;
}

/* Under its usual name a file may be damaged or padded; any other must parse to its end. */
static bool confirm(rd_job *job) {
    yoshi_room *room = rd_allocate(job, sizeof *room);
    if (room == NULL) {
        return false;
    }
    rd_reader file = rd_input(job);
    rd_fault fault;
    rd_reader in = rd_attempt(&file, &fault);
    yoshi_read_objects(&in, yoshi_stock_shapes, !is_opening_scene(rd_name(job)), room);
    if (room->object_count == 0) {
        return false;
    }
    if (has_usual_name(rd_name(job))) {
        return room->objects[0].y < YOSHI_ROOM_HEIGHT;
    }
    return rd_ok(&in) && rd_left(&in) == 0 && lies_within_bounds(room) && !is_blank(room) &&
           has_likely_objects(room) && has_likely_exits(room);
}

static void read_companion(rd_job *job, yoshi_room *room) {
    int stem_length = (int)(rd_length(rd_name(job)) - rd_length("-obj.bin"));
    rd_text name = rd_print("%.*s-spr.bin", stem_length, rd_name(job));
    rd_reader in;
    if (!open_companion(job, &in, name.chars, "the sprites")) {
        return;
    }
    yoshi_read_sprites(&in, room);
    yoshi_expect_end(&in);
    rd_report(&in);
}

static void decode(rd_job *job) {
    yoshi_room *room = rd_allocate(job, sizeof *room);
    if (room == NULL) {
        return;
    }
    const rd_value *header = &job->options[OPTION_HEADER];
    bool has_header = header->given ? header->number != 0 : !is_opening_scene(rd_name(job));
    rd_reader in = rd_input(job);
    if (yoshi_read_objects(&in, yoshi_stock_shapes, has_header, room) == 0) {
        return;
    }
    yoshi_expect_end(&in);
    if (has_usual_name(rd_name(job))) {
        read_companion(job, room);
    }
    yoshi_save_room(job, room, "");
}

RD_FORMAT(yoshi_level_format, .id = "yoshi-level",
          .description = "Yoshi's Island (SNES) level: header, objects and exits",
          .recognition =
              "likely records that end on the file's last byte, or the name *-obj.bin and a "
              "sound start",
          .artifacts = "level.json, level.tmj; with sprites if NAME-spr.bin lies beside it",
          RD_OPTIONS(options), .memory = sizeof(yoshi_room), .probe = probe, .confirm = confirm,
          .decode = decode);
