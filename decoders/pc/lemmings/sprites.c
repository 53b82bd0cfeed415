/* MAIN.DAT. Its first section has the lemmings' animations, whose shapes only the program knows. */
#include "ground.h"
#include "shared/companion.h"
#include "shared/palette.h"
#include "shared/planes.h"

enum { SECTION_SIZE = 21104 /* of all the animations */, SIDE_MAX = 32 };

typedef struct animation {
    const char *name;
    uint8_t frames, width, height, planes;
} animation;

static const animation animations[] = {
    {"walk-right", 8, 16, 10, 2},  {"jump-right", 1, 16, 10, 2},   {"walk-left", 8, 16, 10, 2},
    {"jump-left", 1, 16, 10, 2},   {"dig", 16, 16, 14, 3},         {"climb-right", 8, 16, 12, 2},
    {"climb-left", 8, 16, 12, 2},  {"drown", 16, 16, 10, 2},       {"hoist-right", 8, 16, 12, 2},
    {"hoist-left", 8, 16, 12, 2},  {"build-right", 16, 16, 13, 3}, {"build-left", 16, 16, 13, 3},
    {"bash-right", 32, 16, 10, 3}, {"bash-left", 32, 16, 10, 3},   {"mine-right", 24, 16, 13, 3},
    {"mine-left", 24, 16, 13, 3},  {"fall-right", 4, 16, 10, 2},   {"fall-left", 4, 16, 10, 2},
    {"float-right", 8, 16, 16, 3}, {"float-left", 8, 16, 16, 3},   {"splat", 16, 16, 10, 2},
    {"exit", 8, 16, 13, 2},        {"burn", 14, 16, 14, 4},        {"block", 16, 16, 10, 2},
    {"shrug-right", 8, 16, 10, 2}, {"shrug-left", 8, 16, 10, 2},   {"oh-no", 16, 16, 10, 2},
    {"explode", 1, 32, 32, 3}};

static rd_grade probe(const rd_glimpse *file) {
    return lemmings_first_size(file) == SECTION_SIZE ? RD_BY_STRUCTURE : RD_NO;
}

/* Every style has the lemmings' colours, and a few of its own for bricks and flames. */
static rd_palette choose_palette(rd_job *job) {
    lemmings_ground ground;
    rd_reader table;
    if (open_companion(job, &table, "GROUND0O.DAT", "the colours: the pictures have the EGA's")) {
        if (lemmings_read_ground(&table, &ground)) {
            return palette_keyed(&ground.palette, 0);
        }
        rd_report(&table);
    }
    palette_rgbi(&ground.palette);
    return palette_keyed(&ground.palette, 0);
}

static void save_animations(rd_job *job, const uint8_t *planes) {
    rd_palette palette = choose_palette(job);
    uint8_t pixels[SIDE_MAX * SIDE_MAX];
    for (size_t i = 0; i < RD_COUNT(animations); i++) {
        const animation *shape = &animations[i];
        size_t plane_size = (size_t)shape->width * shape->height / 8;
        rd_picture picture = {.width = shape->width,
                              .height = shape->height,
                              .palette = &palette,
                              .aspect = ASPECT_320X200};
        for (unsigned frame = 0; frame < shape->frames; frame++) {
            merge_bit_planes(pixels, planes, plane_size, shape->planes, plane_size);
            rd_save_picture(job, picture, pixels, "%s/%03u.png", shape->name, frame);
            planes += plane_size * shape->planes;
        }
    }
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_span section = lemmings_load_section(&in);
    if (section.size != SECTION_SIZE) {
        rd_fail(&in, RD_UNSUPPORTED, "the first section has not the size of the animations");
        return;
    }
    save_animations(job, section.data);
    lemmings_save_sections(&in, 1);
}

RD_FORMAT(lemmings_sprites_format, .id = "lemmings-sprites",
          .description = "Lemmings animations (MAIN.DAT)",
          .recognition = "a first section that unpacks to the size of the game's 28 animations",
          .artifacts = "ACTION/NNN.png, sections/N.bin", .memory = LEMMINGS_MEMORY, .probe = probe,
          .confirm = lemmings_confirm, .decode = decode);
