#include "support/corpus.h"

#include <retrodec/text.h>

#include "encoders/duke1/encode.h"
#include "support/art.h"
#include "support/variants.h"

enum { SIDE = 16, TILE_PIXELS = SIDE * SIDE, FILE_TILES = 50, TILE_FILES = 8, FIRST_TILE = 48 };

/* Each of our hues has a dark and a light EGA colour. Index 0 becomes a hole. */
static void reduce_colors(uint8_t *pixels, size_t count) {
    static const uint8_t colors[16][2] = {{8, 15}, {4, 12}, {6, 12}, {6, 14}, {2, 10}, {2, 10},
                                          {3, 11}, {3, 11}, {9, 11}, {1, 9},  {5, 13}, {5, 13},
                                          {8, 6},  {6, 7},  {8, 7},  {4, 12}};
    static const uint8_t first_light_shade[16] = {8,  11, 12, 9,  11, 12, 11, 11,
                                                  11, 12, 11, 11, 7,  11, 11, 11};
    for (size_t i = 0; i < count; i++) {
        unsigned hue = pixels[i] / 16U;
        pixels[i] =
            pixels[i] == 0 ? DUKE_HOLE : colors[hue][pixels[i] % 16 >= first_light_shade[hue]];
    }
}

static buffer make_tiles(unsigned file) {
    uint8_t pixels[FILE_TILES * TILE_PIXELS];
    for (unsigned tile = 0; tile < FILE_TILES; tile++) {
        art_tile(pixels + tile * TILE_PIXELS, SIDE, SIDE, (file + 7) % 8 * 12 + tile);
    }
    reduce_colors(pixels, sizeof pixels);
    return duke_encode_tiles(pixels, FILE_TILES, SIDE, SIDE);
}

static buffer make_sprites(unsigned count, unsigned side) {
    uint8_t pixels[FILE_TILES * TILE_PIXELS];
    for (unsigned tile = 0; tile < count; tile++) {
        art_sprite(pixels + tile * side * side, side, side, tile, 0);
    }
    reduce_colors(pixels, count * side * side);
    return duke_encode_tiles(pixels, count, side, side);
}

static buffer make_backdrop(void) {
    enum { COLUMNS = 13, WIDTH = COLUMNS * SIDE, HEIGHT = 10 * SIDE };
    uint8_t scene[WIDTH * HEIGHT];
    uint8_t tiles[WIDTH * HEIGHT];
    art_scene(scene, WIDTH, HEIGHT, 9);
    reduce_colors(scene, sizeof scene);
    for (size_t line = 0; line < DUKE_BACKDROP_TILES * SIDE; line++) {
        size_t tile = line / SIDE;
        size_t y = tile / COLUMNS * SIDE + line % SIDE;
        memcpy(tiles + line * SIDE, scene + y * WIDTH + tile % COLUMNS * SIDE, SIDE);
    }
    return duke_encode_backdrop(tiles);
}

static buffer make_screen(void) {
    uint8_t pixels[DUKE_SCREEN_PIXELS];
    art_scene(pixels, 320, 200, 0);
    reduce_colors(pixels, sizeof pixels);
    return duke_encode_screen(pixels);
}

static buffer make_map(void) {
    uint16_t cells[DUKE_MAP_CELLS];
    for (unsigned i = 0; i < DUKE_MAP_CELLS; i++) {
        unsigned kind = art_level(i % DUKE_MAP_WIDTH, i / DUKE_MAP_WIDTH, DUKE_MAP_HEIGHT);
        bool has_actor = kind == ART_SKY && i % 211 == 200;
        cells[i] =
            (uint16_t)(has_actor ? DUKE_ACTOR + i % 90 : (FIRST_TILE + kind) * DUKE_TILE_STEP);
    }
    return duke_encode_map(cells);
}

static void add_tile_files(corpus *out, const char *folder, bool is_damaged) {
    for (unsigned file = 0; file < TILE_FILES; file++) {
        rd_text path = rd_print("%s%s%u.DN1", folder, file < 4 ? "BACK" : "SOLID", file % 4);
        buffer bytes = is_damaged && file == 0 ? make_sprites(FILE_TILES, 8) : make_tiles(file);
        corpus_file entry = {
            .path = path.chars, .format = "duke1-tiles", .is_seed_only = is_damaged};
        corpus_add(out, entry, is_damaged ? cut_to(bytes, bytes.size >> file) : bytes);
    }
}

CORPUS(duke1) {
    add_tile_files(out, "", false);
    add_file(out, "duke1-tiles", "ANIM0.DN1", make_sprites(20, SIDE));
    add_file(out, "duke1-tiles", "FONT1.DN1", make_sprites(25, 8));
    add_file(out, "duke1-tiles", "DROP0.DN1", make_backdrop());
    add_file(out, "duke1-screen", "DN.DN1", make_screen());
    add_file(out, "duke1-map", "WORLDAL1.DN1", make_map());

    add_tile_files(out, "damaged/", true);
    add_seed(out, "duke1-tiles", "damaged/ANIM0.DN1", NULL, with_byte(make_sprites(3, SIDE), 1, 3));
    add_seed(out, "duke1-tiles", "damaged/ANIM1.DN1", NULL,
             followed_by(make_sprites(3, SIDE), 'x', 100));
    add_seed(out, "duke1-tiles", "damaged/ANIM2.BAK", NULL, make_sprites(3, SIDE));
    add_seed(out, "duke1-screen", "damaged/DN.DN1", NULL, cut_to(make_screen(), 30000));
    add_seed(out, "duke1-screen", "damaged/END.DN1", NULL, cut_to(make_screen(), 100));
    add_seed(out, "duke1-screen", "damaged/DUKE.DN1", NULL, followed_by(make_screen(), 'x', 100));
    add_seed(out, "duke1-map", "damaged/WORLDAL1.DN1", NULL, with_byte(make_map(), 1000, 1));
    add_seed(out, "duke1-map", "damaged/WORLDAL2.DN2", NULL, cut_to(make_map(), 1001));
    add_seed(out, "duke1-map", "damaged/WORLDAL3.DN2", NULL, followed_by(make_map(), 'x', 100));
}
