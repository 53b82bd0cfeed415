#include "support/corpus.h"

#include "encoders/jill/encode.h"
#include "jill/colors.h"
#include "support/art.h"
#include "support/variants.h"

enum { SIDE = 16, FONT = 1, BLOCKS = 4, TILE_KINDS = 3 * ART_TILE_KINDS };
enum { FONT_SET = 1, TILE_SET = 3, PALETTE_SET = 5, SPRITE_SET = 8 };

/* Our own colours behind the 24 by which Jill's palette is known. */
static buffer make_program(void) {
    uint8_t builtin[PALETTE_BYTES];
    uint8_t levels[PALETTE_BYTES];
    jill_builtin_levels(builtin);
    art_palette(levels);
    memcpy(levels, builtin, 3 * 24);
    return program_encode(levels, 200);
}

/* Jill's sets have few colours: each pixel becomes its place in a map of those that are used. */
static void add_picture(sha_set *set, uint8_t *color_map, uint8_t *pixels, unsigned width,
                        unsigned height) {
    for (size_t i = 0; set->color_map != NULL && i < width * height; i++) {
        uint8_t place = 0;
        while (pixels[i] != color_map[place] && (place == 0 || color_map[place] != 0)) {
            place++;
        }
        color_map[place] = pixels[i];
        pixels[i] = place;
    }
    sha_add_tile(set, width, height, pixels);
}

static sha_set make_font(void) {
    sha_set font = {.number = FONT_SET, .bits = 2, .flags = FONT};
    for (unsigned glyph = 0; glyph < 4; glyph++) {
        uint8_t pixels[8 * 8];
        art_sprite(pixels, 8, 8, glyph, 0);
        for (size_t i = 0; i < sizeof pixels; i++) {
            pixels[i] = pixels[i] == 0 ? 0 : (uint8_t)(1 + glyph % 2);
        }
        sha_add_tile(&font, 8, 8, pixels);
    }
    return font;
}

static buffer make_graphics(bool is_xargon) {
    uint8_t color_map[128] = {0};
    uint8_t pixels[PALETTE_BYTES];
    sha_set pictures = {.bits = is_xargon ? 8 : 7, .color_map = is_xargon ? NULL : color_map};
    sha_set tiles = pictures;
    tiles.number = TILE_SET;
    tiles.flags = BLOCKS;
    for (unsigned tile = 0; tile < TILE_KINDS; tile++) {
        art_tile(pixels, SIDE, SIDE, tile);
        add_picture(&tiles, color_map, pixels, SIDE, SIDE);
    }
    sha_set sprites = pictures;
    sprites.number = SPRITE_SET;
    for (unsigned height = 8; height <= 32; height += 8) {
        art_sprite(pixels, SIDE, height, height / 8, 0);
        add_picture(&sprites, color_map, pixels, SIDE, height);
    }
    sha_set palette = {.number = PALETTE_SET, .bits = 8, .flags = BLOCKS};
    if (is_xargon) {
        art_palette(pixels);
        sha_add_tile(&palette, 64, 12, pixels);
    }
    return sha_encode((sha_set[]){make_font(), tiles, palette, sprites}, 4);
}

static buffer make_table(void) {
    static const char *const names[] = {"SKY", "GRASS", "EARTH", "BRICK", "WATER", "GEM"};
    buffer table = {0};
    for (unsigned code = 0; code < TILE_KINDS; code++) {
        unsigned kind = code % ART_TILE_KINDS;
        dma_add_entry(&table, code, TILE_SET, code, kind == ART_SKY, names[kind]);
    }
    dma_add_entry(&table, 40, SPRITE_SET, 3, 1, "TALL");
    dma_add_entry(&table, 41, SPRITE_SET, 99, 1, "NO TILE");
    dma_add_entry(&table, 42, 60, 0, 1, "NO SET");
    dma_add_entry(&table, 2000, TILE_SET, 0, 1, "NO CODE");
    return table;
}

static buffer make_map(bool is_xargon) {
    static const map_object objects[] = {{0, 32, 640, 16, 32, NULL},
                                         {20, 64, 600, 96, 8, "Over the hills"},
                                         {12, 1984, 640, 16, 16, "map.jn1"}};
    map_plan map = {.is_xargon = is_xargon,
                    .objects = objects,
                    .object_count = RD_COUNT(objects),
                    .level = 1,
                    .item_count = 2,
                    .score = 1250};
    for (unsigned y = 0; y < MAP_HEIGHT; y++) {
        for (unsigned x = 0; x < MAP_WIDTH; x++) {
            map.cells[y][x] = (uint16_t)(art_level(x, y, MAP_HEIGHT) | (x < 20 ? 0xC000 : 0));
        }
    }
    return map_encode(&map);
}

static buffer make_sounds(void) {
    buffer file = {0};
    uint8_t samples[2048];
    for (unsigned number = 1; number <= 2; number++) {
        art_tune(samples, sizeof samples, number);
        vcl_add_entry(&file, number, 6000, samples, sizeof samples);
    }
    vcl_add_entry(&file, 1, 0, RD_LITERAL("7Over the hills\r\n2Mind the water.\r\n"));
    return file;
}

static buffer make_recording(void) {
    buffer file = {0};
    for (unsigned step = 0; step < 24; step++) {
        const int8_t values[5] = {(int8_t)((int)step % 3 - 1), 0, (int8_t)(step % 2), 0, 'p'};
        mac_add_event(&file, 13 * step, step % 8 == 7 ? 16 : 5, values);
    }
    return file;
}

static buffer make_settings(void) {
    return cfg_encode(&(cfg_plan){.names = {"hills", "water"},
                                  .scores = {1250, 300},
                                  .saves = {"first gem"},
                                  .music = true,
                                  .sound = true});
}

static void add_games(corpus *out) {
    add_file(out, "jill-sha", "jill/JILL1.SHA", make_graphics(false));
    add_file(out, "jill-palette", "jill/JILL.EXE", make_program());
    add_file(out, "jill-dma", "jill/JILL.DMA", make_table());
    add_file(out, "jill-map", "jill/1.JN1", make_map(false));
    add_file(out, "jill-vcl", "jill/JILL1.VCL", make_sounds());
    add_file(out, "jill-mac", "jill/JN1DEMO.MAC", make_recording());
    add_file(out, "jill-cfg", "jill/JILL1.CFG", make_settings());
    add_file(out, "jill-sha", "xargon/GRAPHICS.XR1", make_graphics(true));
    add_file(out, "jill-dma", "xargon/TILES.XR1", make_table());
    add_file(out, "jill-map", "xargon/BOARD_01.XR1", make_map(true));
}

static void add_map_seeds(corpus *out) {
    add_seed(out, "jill-map", "jill/JN1SAVE.0", NULL, followed_by(make_map(false), 0x1A, 100));
    add_seed(out, "jill-map", "jill/0.DEM", NULL, with_byte(make_map(false), 1001, 0x3F));
    add_seed(out, "jill-map", "xargon/TEMP", NULL, followed_by(make_map(true), 0, 100));
    add_seed(out, "jill-map", "alone/TEMP", NULL, make_map(false));
    add_seed(out, "jill-map", "alone/1.JN1", NULL, cut_to(make_map(false), 1000));
    add_seed(out, "jill-map", "alone/2.JN1", NULL, cut_to(make_map(false), MAP_CELLS_SIZE + 40));
    add_seed(out, "jill-map", "alone/3.JN1", NULL, followed_by(make_map(false), 'x', 100));
    add_seed(out, "jill-map", "alone/4.JN1", NULL, with_byte(make_map(false), MAP_CELLS_SIZE, 0));
    add_seed(out, "jill-map", "damaged/1.JN1", NULL, make_map(false));
    add_seed(out, "jill-map", "damaged/MAP.XR1", NULL, make_map(true));
}

static void add_other_seeds(corpus *out) {
    add_seed(out, "jill-sha", "damaged/JILL1.SHA", NULL, cut_to(make_graphics(false), 2000));
    add_seed(out, "jill-sha", "damaged/JILL2.SHA", NULL, with_byte(make_graphics(false), 782, 1));
    add_seed(out, "jill-sha", "damaged/JILL3.SHA", NULL, with_byte(make_graphics(false), 777, 9));
    add_seed(out, "jill-sha", "damaged/GRAPHICS.XR1", NULL, cut_to(make_graphics(true), 100));
    add_seed(out, "jill-sha", "damaged/GRAPHICS.XR2", NULL, cut_to(make_graphics(true), 800));
    add_seed(out, "jill-palette", "damaged/JILL1.EXE", NULL, with_byte(make_program(), 900, 64));
    add_seed(out, "jill-palette", "damaged/JILL2.EXE", NULL, cut_to(make_program(), 400));
    add_seed(out, "jill-dma", "damaged/JILL.DMA", NULL, cut_to(make_table(), 100));
    add_seed(out, "jill-dma", "damaged/TILES.XR1", NULL, with_byte(make_table(), 18, 1));
    add_seed(out, "jill-dma", "alone/TABLE.BIN", NULL, followed_by(make_table(), 0, 100));
    add_seed(out, "jill-vcl", "damaged/JILL1.VCL", NULL, cut_to(make_sounds(), 3000));
    add_seed(out, "jill-vcl", "damaged/AUDIO.XR1", NULL, with_byte(make_sounds(), 305, 0));
    add_seed(out, "jill-vcl", "alone/SOUNDS.BIN", NULL, followed_by(make_sounds(), 0x1A, 100));
    add_seed(out, "jill-mac", "damaged/DEMO_MAC.XR1", NULL, followed_by(make_recording(), 1, 100));
    add_seed(out, "jill-mac", "damaged/JN1DEMO.MAC", NULL, with_byte(make_recording(), 4, 32));
    add_seed(out, "jill-cfg", "damaged/JILL1.CFG", NULL, followed_by(make_settings(), 'x', 100));
}

CORPUS(jill) {
    add_games(out);
    add_map_seeds(out);
    add_other_seeds(out);
}
