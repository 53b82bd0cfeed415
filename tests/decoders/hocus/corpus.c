#include "support/corpus.h"

#include <retrodec/text.h>

#include "encoders/hocus/encode.h"
#include "support/art.h"
#include "support/variants.h"

enum { SIDE = 16, FRAMES = 3, SPRITE_SIDE = 24, SPRITES = 2, IMAGE_WIDTH = 80, IMAGE_HEIGHT = 50 };

static void draw_sprite_sheet(uint8_t *sheet, unsigned first_variant) {
    for (unsigned frame = 0; frame < 2 * FRAMES; frame++) {
        uint8_t pixels[SPRITE_SIDE * SPRITE_SIDE];
        art_sprite(pixels, SPRITE_SIDE, SPRITE_SIDE, first_variant + 5 * frame, 0);
        for (unsigned y = 0; y < SPRITE_SIDE; y++) {
            size_t line = (frame / FRAMES * SPRITE_SIDE + y) * FRAMES + frame % FRAMES;
            memcpy(sheet + line * SPRITE_SIDE, pixels + y * SPRITE_SIDE, SPRITE_SIDE);
        }
    }
}

static buffer make_sprites(void) {
    uint8_t sheets[SPRITES][2 * FRAMES * SPRITE_SIDE * SPRITE_SIDE];
    draw_sprite_sheet(sheets[0], 0);
    draw_sprite_sheet(sheets[1], 2);
    const sprite_plan sprites[] = {{"Ember", SPRITE_SIDE, SPRITE_SIDE, FRAMES, sheets[0]},
                                   {"Moss", SPRITE_SIDE, SPRITE_SIDE, FRAMES, sheets[1]},
                                   {"Unused", 0, 0, 0, NULL}};
    return hocus_encode_sprites(sprites, RD_COUNT(sprites));
}

static void draw_level(level_plan *level) {
    level->start_x = 3;
    level->start_y = 38;
    for (unsigned i = 0; i < LEVEL_CELLS; i++) {
        uint8_t kind = (uint8_t)art_level(i % LEVEL_WIDTH, i / LEVEL_WIDTH, LEVEL_HEIGHT);
        bool is_solid = kind == ART_GRASS || kind == ART_EARTH || kind == ART_BRICK;
        level->background[i] = is_solid ? LEVEL_NO_TILE : kind;
        level->solid[i] = is_solid ? kind : LEVEL_NO_TILE;
        level->hidden[i] = kind == ART_BRICK ? ART_BRICK : LEVEL_NO_TILE;
        level->events[i] = kind == ART_GEM ? 1 : LEVEL_NO_EVENT;
    }
}

/* Each call builds the same game afresh, in the same place. */
static archive *make_game(bool is_beta, unsigned level_count) {
    static archive game;
    static level_plan level;
    static uint8_t tiles[SHEET_TILES * SHEET_TILE_PIXELS];
    uint8_t levels[768];
    uint8_t image[IMAGE_WIDTH * IMAGE_HEIGHT];
    art_palette(levels);
    art_scene(image, IMAGE_WIDTH, IMAGE_HEIGHT, 0);
    for (unsigned tile = 0; tile < 10 * ART_TILE_KINDS; tile++) {
        art_tile(tiles + tile * SHEET_TILE_PIXELS, SIDE, SIDE, tile);
    }
    draw_level(&level);
    hocus_build(&game, &(game_plan){.is_beta = is_beta,
                                    .levels = levels,
                                    .image = hocus_encode_image(image, IMAGE_WIDTH, IMAGE_HEIGHT),
                                    .sprites = make_sprites(),
                                    .tiles = tiles,
                                    .level = &level,
                                    .level_count = level_count});
    return &game;
}

static void seed(corpus *out, const char *folder, game_files files) {
    add_seed(out, NULL, rd_print("%s/HOCUS.EXE", folder).chars, NULL, files.program);
    add_seed(out, "hocus-dat", rd_print("%s/HOCUS.DAT", folder).chars, NULL, files.data);
}

static void add_table_seeds(corpus *out) {
    game_files files = hocus_pack(make_game(true, 1));
    seed(out, "cut", (game_files){cut_to(files.data, 5000), files.program});
    files = hocus_pack(make_game(false, 1));
    seed(out, "short-table", (game_files){cut_to(files.data, 5000), cut_to(files.program, 116)});
    files = hocus_pack(make_game(false, 1));
    seed(out, "no-table", (game_files){cut_to(files.data, 800), cut_to(files.program, 50)});
    files = hocus_pack(make_game(false, 1));
    buffer_free(&files.program);
    add_seed(out, "hocus-dat", "alone/HOCUS.DAT", NULL, cut_to(files.data, 800));
    seed(out, "no-levels", hocus_pack(make_game(false, 0)));
}

static void add_sprite_seeds(corpus *out) {
    enum { WIDTH_AT = 26, HEIGHT_AT = 28, LAST_SHOT_AT = 54 };
    static const struct {
        size_t offset;
        uint16_t value;
    } changes[] = {{0, 0},        {0, 661},         {0, 44000},     {WIDTH_AT, 81},
                   {WIDTH_AT, 1}, {HEIGHT_AT, 201}, {HEIGHT_AT, 2}, {LAST_SHOT_AT, 20}};
    for (unsigned i = 0; i < RD_COUNT(changes); i++) {
        archive *game = make_game(i % 2, 1);
        set_le16(&game->members[game->sprites], changes[i].offset, changes[i].value);
        seed(out, rd_print("sprites-%u", i).chars, hocus_pack(game));
    }
}

static void add_member_seeds(corpus *out) {
    enum { PCX_PLANES_AT = 65, PCX_ROW_SIZE_AT = 66, BACKGROUND_PART = 9 };
    archive *game = make_game(true, 1);
    game->members[game->palette].data[0] = 64;
    game->members[game->first_sheet].data[0] = 0;
    seed(out, "bad-art", hocus_pack(game));

    game = make_game(false, 1);
    game->members[game->image].size = 4;
    game->members[game->sprites].size = 100;
    game->members[game->first_sheet].data[PCX_PLANES_AT]++;
    seed(out, "short-art", hocus_pack(game));

    game = make_game(false, 2);
    game->members[game->first_sheet].data[PCX_ROW_SIZE_AT]++;
    game->members[game->first_level + 2 * BACKGROUND_PART].size--;
    seed(out, "bad-level", hocus_pack(game));

    game = make_game(false, 1);
    game->members[game->palette].size--;
    seed(out, "no-palette", hocus_pack(game));

    game = make_game(false, 1);
    game->members[game->image].size = 0;
    seed(out, "empty-member", hocus_pack(game));
}

CORPUS(hocus) {
    game_files files = hocus_pack(make_game(false, 1));
    add_file(out, NULL, "HOCUS.EXE", files.program);
    add_file(out, "hocus-dat", "HOCUS.DAT", files.data);
    add_table_seeds(out);
    add_sprite_seeds(out);
    add_member_seeds(out);
}
