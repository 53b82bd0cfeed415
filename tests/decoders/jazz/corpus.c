/* A small game folder, and variants of its files for the fuzzers. */
#include "support/corpus.h"

#include "encoders/jazz/extras.h"
#include "encoders/jazz/maps.h"
#include "encoders/jazz/rle.h"
#include "encoders/jazz/scenes.h"
#include "encoders/jazz/sprites.h"
#include "encoders/jazz/tiles.h"
#include "support/art.h"
#include "support/variants.h"

enum { SPRITE_KEY = 254, WHITE = 15, DIGITS = 10, CLEAR_GEM = JAZZ_BANK_TILES - 1 };

static buffer packed_scenes(void (*put)(buffer *, const void *, size_t), unsigned count) {
    uint8_t pixels[80 * 50];
    buffer file = {0};
    for (unsigned i = 0; i < count; i++) {
        art_scene(pixels, 80, 50, i);
        put(&file, pixels, sizeof pixels);
    }
    return file;
}

static void add_blocks(corpus *out) {
    add_file(out, "jazz-rle", "SCENE.RLE", packed_scenes(jazz_put_block, 1));
    corpus_add(
        out,
        (corpus_file){.path = "BARE.RLE", .format = "jazz-rle", .options = "prefix=none count=0"},
        packed_scenes(jazz_put_tokens, 2));
    add_seed(out, "jazz-rle", "cut/SCENE.RLE", NULL, cut_to(packed_scenes(jazz_put_block, 1), 99));
}

/* The art's tiles, the last of which is a gem with nothing behind it. */
static buffer tile_set(void) {
    static uint8_t tiles[JAZZ_BANK_TILES][JAZZ_TILE_BYTES];
    for (unsigned i = 0; i < JAZZ_BANK_TILES; i++) {
        art_tile(tiles[i], JAZZ_TILE_SIDE, JAZZ_TILE_SIDE, i);
    }
    for (size_t i = 0; i < JAZZ_TILE_BYTES; i++) {
        tiles[CLEAR_GEM][i] =
            tiles[ART_GEM][i] == tiles[ART_SKY][i] ? JAZZ_TILE_KEY : tiles[ART_GEM][i];
    }
    return jazz_encode_tiles((const uint8_t *)tiles, 1);
}

/* A buried treasure room has clear pixels and tiles beyond the set, in dark cells and in others. */
static void add_levels(corpus *out) {
    static level_plan plan;
    jazz_plan_level(&plan);
    for (unsigned x = 8; x < 16; x++) {
        for (unsigned y = 60; y < 62; y++) {
            plan.grid[x][y][0] = y == 60 ? JAZZ_BANK_TILES + 15 : CLEAR_GEM;
            plan.grid[x][y][1] = x < 12 ? 0x80 : 0;
        }
    }
    add_file(out, "jazz-tiles", "BLOCKS.000", tile_set());
    add_file(out, "jazz-level", "LEVEL1.000", jazz_encode_level(&plan));
    add_seed(out, "jazz-tiles", "cut/BLOCKS.000", NULL, cut_to(tile_set(), 4000));
    add_seed(out, "jazz-tiles", "BLOCKS.050", NULL, jazz_encode_tiles(NULL, 0x5));

    memset(plan.grid, 0, sizeof plan.grid);
    memset(plan.background, 0, sizeof plan.background);
    plan.tile_set = "000";
    add_seed(out, "jazz-level", "LEVEL0.018", NULL, jazz_encode_level(&plan));
    add_seed(out, "jazz-level", "alone/LEVEL0.018", NULL, jazz_encode_level(&plan));
    add_seed(out, "jazz-level", "cut/LEVEL0.000", NULL, cut_to(jazz_encode_level(&plan), 700));
    plan.paths[0][1] = 1;
    plan.animations[0][6] = 20;
    add_seed(out, "jazz-level", "overfull/LEVEL0.000", NULL, jazz_encode_level(&plan));
}

static void add_bonus_stage(corpus *out) {
    static stage_plan plan;
    jazz_plan_stage(&plan);
    plan.tiles[132][124] = JAZZ_BANK_TILES + 4;
    add_file(out, "jazz-bonus-tiles", "BONUSY.000", jazz_encode_bonus_tiles(NULL, NULL));
    add_file(out, "jazz-bonusmap", "BONUSMAP.000", jazz_encode_stage(&plan));
    add_seed(out, "jazz-bonusmap", "alone/BONUSMAP.000", NULL, jazz_encode_stage(&plan));
    add_seed(out, "jazz-bonus-tiles", "cut/BONUSY.000", NULL,
             cut_to(jazz_encode_bonus_tiles(NULL, NULL), 300));
}

static void draw_creatures(drawing *slots, unsigned count, uint8_t key) {
    for (unsigned i = 0; i < count; i++) {
        slots[i] = (drawing){.width = 24, .height = 24, .is_masked = i % 2 == 0};
        slots[i].y_offset = (uint8_t)(i % 3);
        art_sprite(slots[i].pixels, slots[i].width, slots[i].height, i + key, key);
    }
}

/* Each is three cells by five, an octal digit a row. */
static void draw_digits(drawing *slots, uint8_t key) {
    static const uint16_t shapes[DIGITS] = {075557, 026227, 071747, 071717, 055711,
                                            074717, 074757, 071111, 075757, 075717};
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        slots[digit] = (drawing){.width = 8, .height = 10};
        for (unsigned i = 0; i < 8 * 10; i++) {
            unsigned row = i / 16;
            unsigned column = i % 8 / 2;
            bool is_ink = column < 3 && shapes[digit] >> (14 - 3 * row - column) & 1;
            slots[digit].pixels[i] = is_ink ? (uint8_t)(0x2A + row) : key;
        }
    }
}

static void add_sprites(corpus *out) {
    static drawing slots[4 + DIGITS];
    draw_creatures(slots, 6, SPRITE_KEY);
    add_file(out, "jazz-sprites", "MAINCHAR.000", jazz_encode_sprites(slots, 3, false));
    slots[0].height = 0;
    add_file(out, "jazz-sprites", "SPRITES.000", jazz_encode_sprites(slots, 6, true));
    add_seed(out, "jazz-sprites", "SPRITES.018", NULL, jazz_encode_sprites(slots, 3, true));
    add_seed(out, "jazz-sprites", "SPRITES.005", NULL, jazz_encode_sprites(slots, 3, true));
    add_seed(out, "jazz-sprites", "alone/SPRITES.001", NULL, jazz_encode_sprites(slots, 3, true));

    draw_creatures(slots, 4, 0);
    draw_digits(slots + 4, 0);
    add_file(out, "jazz-sprites", "BONUS.000", jazz_encode_bonus_sprites(slots, 4 + DIGITS, 4));
    add_seed(out, "jazz-sprites", "alone/BONUS.000", NULL, jazz_encode_bonus_sprites(slots, 3, 2));
}

static void add_fonts(corpus *out) {
    enum { CODE_OF_ZERO = 53 };
    static drawing slots[CODE_OF_ZERO + DIGITS];
    draw_digits(slots + CODE_OF_ZERO, 0);
    add_file(out, "jazz-font", "DIGITS.0FN", jazz_encode_packed_font(slots, RD_COUNT(slots)));
    draw_digits(slots + CODE_OF_ZERO, SPRITE_KEY);
    add_file(out, "jazz-font", "FONTS.000", jazz_encode_planar_font(slots + CODE_OF_ZERO, DIGITS));
}

/* The sun crosses the sky, in every kind of frame, with a few stars for the literal codes. */
static buffer sunset_movie(unsigned frame_count) {
    static uint8_t screens[2][JAZZ_SCREEN_BYTES];
    buffer movie = jazz_begin_movie();
    jazz_put_chunk(&movie, "SL", BYTES("\1\5CHIME"));
    for (unsigned i = 0; i < frame_count; i++) {
        uint8_t *screen = screens[i % 2];
        art_scene(screen, JAZZ_SCREEN_WIDTH, JAZZ_SCREEN_HEIGHT, i);
        for (unsigned star = 1; star < 20; star++) {
            screen[star * 331 + i % 2] = WHITE;
        }
        if (i % 4 != 0) {
            jazz_put_chunk(&movie, "FF", jazz_encode_delta_frame(screens[(i + 1) % 2], screen));
        } else if (i == 4) {
            put_text(&movie, "11");
            jazz_put_block(&movie, screen, JAZZ_SCREEN_BYTES);
        } else {
            jazz_put_chunk(&movie, i == 0 ? "1L" : "][", jazz_encode_key_frame(screen));
        }
    }
    jazz_put_chunk(&movie, "ST", BYTES("\1\0\0"));
    jazz_put_chunk(&movie, "\0\0", (buffer){0});
    jazz_put_chunk(&movie, "RR", (buffer){0});
    jazz_put_chunk(&movie, "_E", (buffer){0});
    return movie;
}

static buffer sunset(unsigned frame_count) {
    uint8_t card[160 * 100];
    art_scene(card, 160, 100, 9);
    buffer items[3] = {{0}};
    jazz_put_palette(&items[0], 0);
    items[1] = jazz_encode_still(card, 160, 100);
    items[2] = sunset_movie(frame_count);
    buffer pages[2];
    pages[0] = jazz_encode_page(0, RD_LITERAL("\x2A\x09hills.psm"
                                              "\xA6\0\0\0\0\0\x08\2\0"));
    pages[1] = jazz_encode_page(0, RD_LITERAL("\x58\1\0\6DIGITS\x46\1\0"
                                              "\x4C\x50\0\x20\0\1\0"
                                              "\x40\x07\x14\x22\x1F\x43\x05\x28\x1E"
                                              "\x5E\x04\x8B\x6C\x8A\x63"));
    return jazz_encode_cutscene(pages, RD_COUNT(pages), items, RD_COUNT(items));
}

static buffer planet(void) {
    uint8_t pixels[PLANET_WIDTH * PLANET_HEIGHT];
    art_scene(pixels, PLANET_WIDTH, PLANET_HEIGHT, 6);
    for (int i = 0; i < PLANET_WIDTH * PLANET_HEIGHT; i++) {
        int x = i % PLANET_WIDTH - PLANET_WIDTH / 2;
        int y = (i / PLANET_WIDTH - PLANET_HEIGHT / 2) * 6 / 5;
        pixels[i] = x * x + y * y < 31 * 31 ? pixels[i] : 0;
    }
    return jazz_encode_planet("HILLTOP", pixels);
}

static buffer sounds(void) {
    uint8_t tunes[2][3072];
    art_tune(tunes[0], sizeof tunes[0], 0);
    art_tune(tunes[1], sizeof tunes[1], 3);
    const sound_effect effects[] = {{"CHIME", tunes[0], sizeof tunes[0]},
                                    {"FANFARE", tunes[1], sizeof tunes[1]},
                                    {"ELSEWHERE", NULL, 500}};
    return jazz_encode_sounds(effects, RD_COUNT(effects));
}

static buffer menu(void) {
    static uint8_t screen[JAZZ_SCREEN_BYTES];
    uint8_t episode[134 * 110];
    art_scene(screen, JAZZ_SCREEN_WIDTH, JAZZ_SCREEN_HEIGHT, 14);
    art_scene(episode, 134, 110, 3);
    return jazz_encode_menu(screen, episode);
}

static buffer panel(void) {
    static panel_plan plan;
    art_scene((uint8_t *)plan.rows, JAZZ_SCREEN_WIDTH, 32, 2);
    art_scene((uint8_t *)plan.rows + 40 * JAZZ_SCREEN_WIDTH, JAZZ_SCREEN_WIDTH, 15, 0);
    for (unsigned i = 0; i < PANEL_WEAPONS; i++) {
        art_sprite((uint8_t *)plan.weapons[i], 64, 26, i, 0);
    }
    return jazz_encode_panel(&plan);
}

static buffer macro(void) {
    enum { WALK_RIGHT = 0x02, JUMP = 0x40 };
    uint8_t steps[200];
    for (size_t i = 0; i < sizeof steps; i++) {
        steps[i] = i % 40 < 8 ? WALK_RIGHT | JUMP : WALK_RIGHT;
    }
    return jazz_encode_macro(false, steps, sizeof steps);
}

static void add_cut_seeds(corpus *out) {
    add_seed(out, "jazz-cutscene", "cut/HEADER.0SC", NULL, cut_to(sunset(1), 24));
    add_seed(out, "jazz-cutscene", "cut/END.0SC", NULL, cut_by(sunset(1), 4));
    add_seed(out, "jazz-planet", "cut/PLANET.000", NULL, cut_to(planet(), 100));
    add_seed(out, "jazz-sounds", "cut/SOUNDS.000", NULL, cut_to(sounds(), 100));
    add_seed(out, "jazz-menu", "cut/MENU.000", NULL, cut_to(menu(), 900));
    add_seed(out, "jazz-panel", "cut/PANEL.000", NULL, cut_to(panel(), 300));
    add_seed(out, "jazz-macro", "cut/MACRO.1", NULL, cut_to(macro(), 7));
}

CORPUS(jazz) {
    add_blocks(out);
    add_levels(out);
    add_bonus_stage(out);
    add_sprites(out);
    add_fonts(out);
    add_file(out, "jazz-cutscene", "SUNSET.0SC", sunset(10));
    add_seed(out, "jazz-cutscene", "SHORT.0SC", NULL, sunset(2));
    add_file(out, "jazz-planet", "PLANET.000", planet());
    add_seed(out, "jazz-planet", "PLANET.BIN", NULL, planet());
    add_file(out, "jazz-sounds", "SOUNDS.000", sounds());
    add_file(out, "jazz-menu", "MENU.000", menu());
    add_file(out, "jazz-panel", "PANEL.000", panel());
    add_file(out, "jazz-macro", "MACRO.1", macro());
    add_cut_seeds(out);
}
