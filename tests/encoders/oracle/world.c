#include "encoders/oracle/world.h"

#include <stdlib.h>

/* Each is a metatile, and has the palette of its number. */
enum { FLOOR, SEA, SAND, GRASS, FLOWERS, TREE, ROCK, WALL, KINDS };

enum { ISLAND_WIDTH = 160, ISLAND_HEIGHT = 128, HALL_WIDTH = 15, HALL_HEIGHT = 11 };

#define RGB(red, green, blue) ((red) | (green) << 5 | (blue) << 10)

/* Colour 0 is the ground, 1 its shadow, 2 a thing on it and 3 that thing's light. */
static unsigned kind_pixel(unsigned kind, int x, int y) {
    int from_middle = (2 * x - 15) * (2 * x - 15) + (2 * y - 15) * (2 * y - 15);
    int from_light = (x - 6) * (x - 6) + (y - 5) * (y - 5);
    switch (kind) {
    case FLOOR:
        return x == 15 || y == 15;
    case SEA:
        return (y + abs(x % 8 - 4) / 2) % 8 == 3 && (x + y / 8 * 8) % 16 < 9 ? 3 : 0;
    case FLOWERS:
        return (unsigned)(abs(x % 8 - 3) + abs((y + x / 8 * 4) % 8 - 3) == 1) * 3;
    case TREE:
    case ROCK:
        return from_middle > 240 ? 0 : from_middle > 180 ? 1 : from_light > 10 ? 2 : 3;
    case WALL:
        return y % 8 == 7 || (x + y / 8 * 8) % 16 == 0 ? 1 : y % 8 == 0 ? 3 : 2;
    default:
        return (x * 5 + y * y * 3) % 23 == 0;
    }
}

static void draw_metatile(oracle_world *world, unsigned kind) {
    for (unsigned quarter = 0; quarter < 4; quarter++) {
        world->metatiles[kind].tiles[quarter] = (uint8_t)(4 * kind + quarter);
        world->metatiles[kind].attributes[quarter] = (uint8_t)(ORACLE_IN_TILESET_MEMORY | kind);
    }
    for (unsigned i = 0; i < ORACLE_METATILE_PIXELS; i++) {
        unsigned x = i % ORACLE_METATILE_SIDE;
        unsigned y = i / ORACLE_METATILE_SIDE;
        unsigned color = kind_pixel(kind, (int)x, (int)y);
        uint8_t *row = &world->tiles[4 * kind + y / 8 * 2 + x / 8][y % 8 * 2];
        row[0] |= (uint8_t)((color & 1) << (7 - x % 8));
        row[1] |= (uint8_t)((color >> 1) << (7 - x % 8));
    }
}

static void paint_season(uint16_t *colors, size_t season) {
    static const uint16_t lawns[] = {RGB(15, 26, 10), RGB(9, 22, 7), RGB(24, 21, 8),
                                     RGB(28, 29, 31)};
    static const uint16_t leaves[] = {RGB(5, 18, 8), RGB(2, 13, 6), RGB(24, 9, 3), RGB(8, 16, 17)};
    const uint16_t lawn = lawns[season];
    const uint16_t leaf = leaves[season];
    const uint16_t palettes[KINDS][ORACLE_PALETTE_COLORS] = {
        [FLOOR] = {RGB(11, 13, 18), RGB(8, 9, 14)},
        [SEA] = {RGB(5, 13, 25), 0, 0, RGB(15, 23, 31)},
        [SAND] = {RGB(29, 26, 17), RGB(24, 20, 12)},
        [GRASS] = {lawn, leaf},
        [FLOWERS] = {lawn, leaf, 0, RGB(31, 16, 22)},
        [TREE] = {lawn, RGB(2, 7, 4), leaf, (uint16_t)(leaf + RGB(6, 7, 3))},
        [ROCK] = {RGB(17, 13, 10), RGB(7, 5, 5), RGB(20, 18, 16), RGB(27, 26, 24)},
        [WALL] = {0, RGB(5, 3, 6), RGB(19, 10, 9), RGB(25, 16, 12)}};
    memcpy(colors, palettes, sizeof palettes);
}

/* From 0 to 63, changing smoothly between random values `step` apart. */
static unsigned noise(unsigned x, unsigned y, unsigned step) {
    unsigned sum = 0;
    for (unsigned corner = 0; corner < 4; corner++) {
        rng random = {((x / step + corner % 2) * 64 + y / step + corner / 2) * step};
        unsigned across = corner % 2 ? x % step : step - x % step;
        unsigned down = corner / 2 ? y % step : step - y % step;
        sum += rng_below(&random, 64) * across * down;
    }
    return sum / (step * step);
}

static uint8_t island_kind(unsigned x, unsigned y) {
    int east = (int)x - ISLAND_WIDTH / 2;
    int south = (int)y - ISLAND_HEIGHT / 2;
    int height =
        (int)(noise(x, y, 20) + noise(x, y, 7) / 3) - east * east / 100 - south * south / 64;
    if (height < 8) {
        return height < 2 ? SEA : SAND;
    }
    if (height > 50) {
        return ROCK;
    }
    unsigned growth = noise(x, y, 5);
    return growth > 41 ? TREE : growth < 13 ? FLOWERS : GRASS;
}

static uint8_t hall_kind(unsigned hall, unsigned x, unsigned y) {
    unsigned across = (unsigned)abs((int)x - HALL_WIDTH / 2);
    unsigned down = (unsigned)abs((int)y - HALL_HEIGHT / 2);
    if (across == HALL_WIDTH / 2 || down == HALL_HEIGHT / 2) {
        return across == 0 || down == 0 ? FLOOR : WALL;
    }
    if (across < hall + 1 && down < 2) {
        return hall % 2 ? SEA : SAND;
    }
    return across == 5 && down == 3 ? ROCK : FLOOR;
}

void oracle_draw_world(oracle_world *world) {
    const oracle_shape field = ORACLE_SMALL_ROOM;
    const oracle_shape hall = ORACLE_LARGE_ROOM;
    memset(world, 0, sizeof *world);
    for (unsigned kind = 0; kind < KINDS; kind++) {
        draw_metatile(world, kind);
    }
    for (size_t number = KINDS; number < ORACLE_METATILES; number++) {
        world->metatiles[number] = world->metatiles[(number + number / 16) % KINDS];
    }
    for (size_t season = 0; season < ORACLE_SEASON_COUNT; season++) {
        paint_season(world->colors[season], season);
    }
    for (unsigned y = 0; y < ISLAND_HEIGHT; y++) {
        for (unsigned x = 0; x < ISLAND_WIDTH; x++) {
            uint8_t *room = world->fields[y / field.height * 16 + x / field.width];
            room[y % field.height * field.stride + x % field.width] = island_kind(x, y);
        }
    }
    for (unsigned number = 0; number < WORLD_HALLS; number++) {
        for (unsigned i = 0; i < ORACLE_LARGE_BYTES; i++) {
            unsigned x = i % hall.stride;
            world->halls[number][i] = x < hall.width ? hall_kind(number, x, i / hall.stride) : 0;
        }
    }
}

void oracle_random_world(oracle_world *world, rng *random) {
    rng_fill_compressible(random, (uint8_t *)world, sizeof *world, 256);
    for (size_t season = 0; season < ORACLE_SEASON_COUNT; season++) {
        for (size_t i = 0; i < ORACLE_COLORS; i++) {
            bool is_shared = season > 0 && i < ORACLE_PALETTE_COLORS;
            world->colors[season][i] =
                is_shared ? world->colors[0][i] : (uint16_t)rng_below(random, 0x10000);
        }
    }
    /* So that the small rooms pack into what their 14-bit offsets reach. */
    rng_fill_compressible(random, (uint8_t *)world->fields + 8 * ORACLE_SMALL_BYTES,
                          sizeof world->fields - 8 * ORACLE_SMALL_BYTES, 2);
}

uint8_t oracle_reference_pixel(const oracle_world *world, unsigned metatile, unsigned x,
                               unsigned y) {
    unsigned quarter = y / 8 * 2 + x / 8;
    unsigned attribute = world->metatiles[metatile].attributes[quarter];
    const uint8_t *tile = world->tiles[world->metatiles[metatile].tiles[quarter]];
    unsigned bit = attribute & 0x20 ? x % 8 : 7 - x % 8;
    unsigned row = attribute & 0x40 ? 7 - y % 8 : y % 8;
    unsigned color = (tile[2 * row] >> bit & 1U) + 2 * (tile[2 * row + 1] >> bit & 1U);
    return (uint8_t)(4 * (attribute & 7) + (attribute & 8 ? color : 0));
}
