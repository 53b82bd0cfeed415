/* LEVELnnn.DAT: a level in each section. It lists the pieces that it is made of, big-endian. */
#include "shared/companion.h"
#include "shared/palette.h"
#include "shared/text.h"
#include "special.h"

enum {
    STYLE_AT = 0x1A,
    SPECIAL_AT = 0x1C, /* from 1 */
    OBJECTS_AT = 0x20,
    TERRAIN_AT = 0x120,
    STEEL_AT = 0x760,
    TITLE_AT = 0x7E0,
    LEVEL_SIZE = 0x800,
    OBJECT_SIZE = 8,
    TERRAIN_SIZE = 4,

    WIDTH = 1600,
    AREA = WIDTH * LEMMINGS_HEIGHT,
    LEFT_MARGIN = 16,
    TOP_MARGIN = 4, /* of terrain only */
    SPECIAL_LEFT = 304,
};

/* How a piece is drawn. The first three are the bits of terrain. */
enum { ERASES = 2, IS_FLIPPED = 4, GOES_BEHIND = 8, NEEDS_TERRAIN = 16 };

typedef struct placement {
    int x, y;
    unsigned manner;
} placement;

typedef struct scene {
    lemmings_ground ground;
    uint8_t pixels[AREA];
    uint8_t piece[LEMMINGS_PIECE_MAX];
} scene;

static rd_grade probe(const rd_glimpse *file) {
    return lemmings_first_size(file) == LEVEL_SIZE ? RD_BY_STRUCTURE : RD_NO;
}

static void paste(scene *view, const lemmings_piece *piece, placement at) {
    for (uint32_t row = 0; row < piece->height; row++) {
        uint32_t y = (uint32_t)at.y + (at.manner & IS_FLIPPED ? piece->height - 1 - row : row);
        for (uint32_t column = 0; column < piece->width && y < LEMMINGS_HEIGHT; column++) {
            uint32_t x = (uint32_t)at.x + column;
            uint8_t color = view->piece[row * piece->width + column];
            if (x >= WIDTH || color == LEMMINGS_CLEAR) {
                continue;
            }
            uint8_t *pixel = &view->pixels[y * WIDTH + x];
            if ((at.manner & (*pixel == LEMMINGS_CLEAR ? NEEDS_TERRAIN : GOES_BEHIND)) == 0) {
                *pixel = (at.manner & (ERASES | GOES_BEHIND)) == ERASES ? LEMMINGS_CLEAR : color;
            }
        }
    }
}

static void place(const rd_reader *in, scene *view, rd_span planes, const lemmings_piece *piece,
                  placement at) {
    if (piece->width > 0 && rd_spend(in->job, (uint64_t)piece->width * piece->height / 8) &&
        lemmings_draw_piece(in, planes, piece, piece->first_frame, view->piece)) {
        paste(view, piece, at);
    }
}

/* Four bits of manner, twelve of x, nine of y with its sign, one spare, and six for the piece. */
static void place_terrain(const rd_reader *in, scene *view, const uint8_t *row) {
    uint32_t bits = rd_be32(row);
    placement at = {.x = (int)(bits >> 16 & 0xFFF) - LEFT_MARGIN,
                    .y = (int)((bits >> 7 & 0x1FF) ^ 0x100) - 0x100 - TOP_MARGIN,
                    .manner = bits >> 28};
    if (bits != UINT32_MAX) {
        const lemmings_ground *ground = &view->ground;
        place(in, view, ground->terrain_planes, &ground->terrains[bits % LEMMINGS_TERRAINS], at);
    }
}

static void place_object(const rd_reader *in, scene *view, const uint8_t *row) {
    placement at = {.x = (int16_t)rd_be16(row) - LEFT_MARGIN,
                    .y = (int16_t)rd_be16(row + 2),
                    .manner = (row[6] & 0x80 ? GOES_BEHIND : 0U) |
                              (row[6] & 0x40 ? NEEDS_TERRAIN : 0U) |
                              (row[7] & 0x80 ? IS_FLIPPED : 0U)};
    if (rd_be16(row) != 0) {
        const lemmings_ground *ground = &view->ground;
        place(in, view, ground->object_planes, &ground->objects[row[5] % LEMMINGS_OBJECTS], at);
    }
}

static bool open_part(rd_job *job, rd_reader *file, rd_text name) {
    return open_companion(job, file, name.chars, "the pictures of the levels that use it");
}

static bool load_style(rd_job *job, unsigned style, lemmings_ground *ground) {
    rd_reader file;
    if (!open_part(job, &file, rd_print("GROUND%uO.DAT", style))) {
        return false;
    }
    if (lemmings_read_ground(&file, ground)) {
        if (!open_part(job, &file,
                       rd_print("%s%u.DAT", ground->is_demo ? "GROUND" : "VGAGR", style))) {
            return false;
        }
        lemmings_load_planes(&file, ground);
    }
    return rd_report(&file);
}

static bool draw_terrain(const rd_reader *in, scene *view, const uint8_t *level) {
    unsigned special = rd_be16(level + SPECIAL_AT);
    memset(view->pixels, LEMMINGS_CLEAR, AREA);
    if (special == 0) {
        for (size_t at = TERRAIN_AT; at < STEEL_AT; at += TERRAIN_SIZE) {
            place_terrain(in, view, level + at);
        }
        return true;
    }
    rd_reader file;
    if (!open_part(in->job, &file, rd_print("VGASPEC%u.DAT", special - 1))) {
        return false;
    }
    lemmings_draw_special(&file, view->pixels + SPECIAL_LEFT, WIDTH, &view->ground.palette);
    return rd_report(&file);
}

static void draw_level(const rd_reader *file, const uint8_t *level, unsigned number) {
    rd_fault fault;
    rd_reader in = rd_attempt(file, &fault);
    scene *view = rd_allocate(in.job, sizeof *view);
    if (view == NULL || !load_style(in.job, rd_be16(level + STYLE_AT), &view->ground) ||
        !draw_terrain(&in, view, level)) {
        return;
    }
    for (size_t at = OBJECTS_AT; at < TERRAIN_AT; at += OBJECT_SIZE) {
        place_object(&in, view, level + at);
    }
    view->ground.palette.colors[LEMMINGS_CLEAR].alpha = UINT8_MAX;
    rd_picture picture = {.width = WIDTH,
                          .height = LEMMINGS_HEIGHT,
                          .palette = &view->ground.palette,
                          .aspect = ASPECT_320X200};
    if (rd_report(&in)) {
        rd_save_picture(in.job, picture, view->pixels, "levels/%u.png", number);
    }
}

static void save_facts(rd_job *job, const uint8_t *level, unsigned number) {
    static const char *const numbers[] = {
        "release_rate", "lemmings", "to_save", "minutes", "climbers", "floaters", "bombers",
        "blockers",     "builders", "bashers", "miners",  "diggers",  "start_x",  "style"};
    rd_node facts = rd_facts(job);
    size_t start = TITLE_AT;
    while (start < LEVEL_SIZE && level[start] == ' ') {
        start++;
    }
    rd_put_text(facts, "title", level + start, trimmed_length(level + start, LEVEL_SIZE - start),
                RD_CP437);
    for (size_t i = 0; i < RD_COUNT(numbers); i++) {
        rd_put_number(facts, numbers[i], rd_be16(level + 2 * i));
    }
    rd_save_facts(facts, "levels/%u.json", number);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    for (unsigned number = 0; number == 0 || lemmings_has_section(&in); number++) {
        void *mark = rd_allocate(job, 1);
        rd_span level = lemmings_load_section(&in);
        if (level.size != LEVEL_SIZE) {
            rd_fail(&in, RD_CORRUPT, "section %u has not the size of a level", number);
            return;
        }
        save_facts(job, level.data, number);
        if (rd_renders(job)) {
            draw_level(&in, level.data, number);
        }
        rd_release(job, mark);
    }
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(lemmings_levels_format, .id = "lemmings-levels", .description = "Lemmings levels",
          .recognition = "a first section that unpacks to 2,048 bytes",
          .artifacts = "levels/N.png, levels/N.json", .memory = LEMMINGS_MEMORY, .probe = probe,
          .confirm = lemmings_confirm, .decode = decode);
