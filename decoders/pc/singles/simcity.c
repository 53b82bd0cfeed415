/* SimCity's art for the EGA's 640x350 mode: screens (PPF), and the tiles and sprites (PGF). Each
 * file is one LZSS stream, and each row of a picture has its planes in turn, the highest first. */
#include "shared/aspect.h"
#include "shared/codecs/lzss.h"
#include "shared/grid.h"
#include "shared/palette.h"
#include "shared/planes.h"

enum { WIDTH = 640, HEIGHT = 350, PLANES = 4, SCREEN_SIZE = WIDTH / 8 * HEIGHT * PLANES };
enum { SIDE = 16, TILES = 960, TILE_PIXELS = SIDE * SIDE, SHEET_COLUMNS = 32 };
enum { TILES_SIZE = TILES * TILE_PIXELS / 8 * PLANES };
enum {
    GRAPHICS_MAX = 512 * 1024,
    MEMORY = GRAPHICS_MAX + (TILES + SHEET_COLUMNS + 1) * TILE_PIXELS
};

static const lzss_style packing = {.flag_order = LSB_FIRST,
                                   .word = LZSS_SPLIT,
                                   .place_bits = 12,
                                   .least_length = 3,
                                   .start = 4096 - 18,
                                   .history = {.exists = true, .fill = ' '}};

static void read_row(rd_reader *in, uint8_t *row, size_t width, unsigned planes) {
    uint8_t lines[PLANES][WIDTH / 8];
    size_t groups = (width + 7) / 8;
    for (unsigned plane = planes; plane > 0; plane--) {
        rd_bytes(in, lines[plane - 1], groups);
    }
    merge_bit_planes(row, (const uint8_t *)lines, sizeof lines[0], planes, groups);
}

/* A picture of one plane, such as a sprite's mask, is black and white. */
static void save_picture(rd_reader *in, rd_picture shape, unsigned planes, const char *name) {
    rd_palette palette;
    palette_rgbi(&palette);
    if (planes == 1) {
        palette.colors[1] = palette.colors[RGBI_COLORS - 1];
    }
    shape.palette = &palette;
    shape.aspect = aspect_of_screen(WIDTH, HEIGHT);
    rd_begin_picture(in->job, shape, "%s", name);
    for (size_t y = 0; y < shape.height; y++) {
        uint8_t row[WIDTH];
        read_row(in, row, shape.width, planes);
        rd_write(in->job, row, shape.width);
    }
    rd_end_if_ok(in);
}

/* ---- Screens -------------------------------------------------------------------------------- */

static rd_grade probe_screen(const rd_glimpse *file) {
    return rd_name_matches(file->name, "CEGA*.PPF") ? RD_BY_NAME : RD_NO;
}

static void decode_screen(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t *plain = rd_allocate(job, SCREEN_SIZE);
    if (plain == NULL) {
        return;
    }
    lz_window window =
        lz_open(job, (lz_target){.to = LZ_TO_MEMORY, .memory = plain, .size = SCREEN_SIZE});
    lzss_unpack(&in, &window, &packing);
    if (lz_close(&window, &in)) {
        rd_source storage;
        rd_reader rows = rd_over(&in, &storage, plain, SCREEN_SIZE);
        save_picture(&rows, (rd_picture){.width = WIDTH, .height = HEIGHT}, PLANES, "screen.png");
        rd_extent(job, rd_tell(&in));
    }
}

/* ---- Tiles and sprites ---------------------------------------------------------------------- */

static rd_grade probe_graphics(const rd_glimpse *file) {
    return rd_name_matches(file->name, "CEGADAT.PGF") ? RD_BY_NAME : RD_NO;
}

/* No size is stored: the stream ends with the file, which is no fault. */
static size_t unpack_all(const rd_reader *in, uint8_t *plain) {
    rd_fault end_of_file;
    rd_reader packed = rd_attempt(in, &end_of_file);
    lz_window window =
        lz_open(in->job, (lz_target){.to = LZ_TO_MEMORY, .memory = plain, .size = GRAPHICS_MAX});
    lzss_unpack(&packed, &window, &packing);
    size_t size = (size_t)lz_size(&window);
    lz_close(&window, &packed);
    return size;
}

static void save_tiles(rd_reader *in) {
    uint8_t *pixels = rd_allocate(in->job, (uint64_t)TILES * TILE_PIXELS);
    for (size_t y = 0; y < (size_t)TILES * SIDE && rd_ok(in); y++) {
        read_row(in, pixels + y * SIDE, SIDE, PLANES);
    }
    rd_palette palette;
    palette_rgbi(&palette);
    tile_sheet sheet = {.pixels = pixels,
                        .count = TILES,
                        .tile_width = SIDE,
                        .tile_height = SIDE,
                        .columns = SHEET_COLUMNS,
                        .palette = &palette,
                        .aspect = aspect_of_screen(WIDTH, HEIGHT)};
    if (rd_ok(in)) {
        sheet_save(in->job, &sheet, "tiles.png");
    }
}

/* A bank is its number of planes, its size, and pictures that each start with their sides. */
static void save_bank(rd_reader *in, unsigned number) {
    unsigned planes = rd_u8(in);
    rd_reader bank = rd_take(in, rd_u16le(in));
    for (unsigned i = 0; rd_more(&bank); i++) {
        rd_picture shape = {.width = rd_u16le(&bank)};
        shape.height = rd_u16le(&bank);
        if (planes - 1 >= PLANES || shape.width - 1 >= WIDTH || shape.height - 1 >= HEIGHT) {
            rd_fail(in, RD_CORRUPT, "a picture of bank %u does not fit the screen", number);
            return;
        }
        save_picture(&bank, shape, planes, rd_print("banks/%02u-%02u.png", number, i).chars);
    }
}

static void decode_graphics(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t *plain = rd_allocate(job, GRAPHICS_MAX);
    if (plain == NULL) {
        return;
    }
    rd_source storage;
    rd_reader art = rd_over(&in, &storage, plain, unpack_all(&in, plain));
    save_tiles(&art);
    rd_skip(&art, 1);
    rd_skip(&art, rd_u16le(&art)); /* a bank of specks for the overview map, without sides */
    for (unsigned number = 0; rd_more(&art); number++) {
        save_bank(&art, number);
    }
}

RD_FORMAT(singles_simcity_screen_format, .id = "simcity-screen",
          .description = "SimCity screen for the EGA", .recognition = "a name like CEGANTRO.PPF",
          .artifacts = "screen.png", .memory = SCREEN_SIZE, .probe = probe_screen,
          .decode = decode_screen);

RD_FORMAT(singles_simcity_graphics_format, .id = "simcity-graphics",
          .description = "SimCity tiles and sprites for the EGA",
          .recognition = "the name CEGADAT.PGF", .artifacts = "tiles.png, banks/NN-NN.png",
          .memory = MEMORY, .probe = probe_graphics, .decode = decode_graphics);
