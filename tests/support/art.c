#include "support/art.h"

#include <stdbool.h>
#include <stdlib.h>

#include "support/rng.h"

enum { SHADES = 16, HUES = 16 };
enum { GREY, RED, ORANGE, YELLOW, LIME, GREEN, TEAL, CYAN, AZURE, BLUE, VIOLET, PINK, BROWN };

static uint8_t ink(unsigned hue, unsigned shade) {
    return (uint8_t)(hue % HUES * SHADES + shade);
}

/* Rises from 0 to `peak` and falls again in each period. */
static unsigned triangle(unsigned position, unsigned period, unsigned peak) {
    unsigned phase = position % period;
    return (2 * phase < period ? phase : period - phase) * 2 * peak / period;
}

void art_palette(uint8_t levels[768]) {
    static const uint8_t brightest[HUES][3] = {
        {63, 63, 63}, {63, 16, 14}, {63, 38, 12}, {63, 59, 22}, {42, 62, 18}, {16, 56, 22},
        {14, 54, 44}, {26, 60, 63}, {28, 46, 63}, {18, 24, 63}, {42, 22, 63}, {63, 30, 50},
        {48, 32, 18}, {60, 52, 38}, {38, 44, 52}, {54, 20, 30}};
    for (unsigned i = 0; i < 768; i++) {
        unsigned hue = i / 3 / SHADES;
        unsigned shade = i / 3 % SHADES;
        unsigned floor = hue == GREY ? 0 : 3;
        levels[i] = (uint8_t)(brightest[hue][i % 3] * (shade + floor) / (SHADES - 1 + floor));
    }
}

static uint8_t scene_pixel(unsigned x, unsigned y, unsigned variant) {
    enum { SUN_Y = 60, SUN_RADIUS = 22 };
    if (y > 150 + triangle(x + 40, 150, 25)) {
        return ink(GREEN, 15 - (y - 150) / 6);
    }
    if (y > 95 + triangle(x + 70, 110, 45) + triangle(x, 34, 8)) {
        return ink(VIOLET, 3 + (y - 95) / 16);
    }
    int from_sun_x = (int)x - (int)((60 + 12 * variant) % 320);
    int from_sun_y = (int)y - SUN_Y;
    if (from_sun_x * from_sun_x + from_sun_y * from_sun_y < SUN_RADIUS * SUN_RADIUS) {
        return ink(YELLOW, 15);
    }
    return y < 80 ? ink(AZURE, 5 + y / 8) : ink(ORANGE, 15 - (y - 80) / 16);
}

void art_scene(uint8_t *pixels, unsigned width, unsigned height, unsigned variant) {
    for (unsigned y = 0; y < height; y++) {
        for (unsigned x = 0; x < width; x++) {
            *pixels++ = scene_pixel(x * 320 / width, y * 200 / height, variant);
        }
    }
}

void art_sprite(uint8_t *pixels, unsigned width, unsigned height, unsigned variant, uint8_t key) {
    enum { CELLS = 8, EYE_ROW = 2, EYE_COLUMN = 2 };
    const uint32_t body = 0x000EEC00;
    rng random = {variant};
    uint32_t half = rng_below(&random, UINT32_MAX) | body;
    for (unsigned y = 0; y < height; y++) {
        for (unsigned x = 0; x < width; x++) {
            unsigned row = y * CELLS / height;
            unsigned column = (2 * x < width ? x : width - 1 - x) * CELLS / width;
            bool is_eye = row == EYE_ROW && column == EYE_COLUMN;
            uint8_t color = is_eye ? ink(GREY, 15) : ink(RED + variant % 5 * 2, 13 - row);
            *pixels++ = half >> (row * 4 + column) & 1 ? color : key;
        }
    }
}

/* x and y run from 0 to 15. */
static uint8_t tile_pixel(unsigned x, unsigned y, unsigned kind, unsigned tint) {
    uint8_t sky = ink(AZURE + tint, 13);
    uint8_t earth = ink(BROWN + tint, (x / 2 * 3 + y / 2 * 5) % 11 == 0 ? 5 : 9);
    switch (kind) {
    case ART_GRASS:
        return y < 4 + triangle(x, 8, 3) ? ink(GREEN + tint, 14 - y) : earth;
    case ART_EARTH:
        return earth;
    case ART_BRICK:
        return y % 8 == 7 || (x + y / 8 * 8) % 16 == 0 ? ink(GREY, 3) : ink(RED + tint, 13 - y % 8);
    case ART_WATER:
        return ink(BLUE + tint, (y + triangle(x, 8, 2)) % 8 == 0 ? 15 : 10);
    case ART_GEM:
        return abs((int)x - 8) + abs((int)y - 8) < 6 ? ink(YELLOW + tint, 15 - y / 2) : sky;
    default:
        return sky;
    }
}

void art_tile(uint8_t *pixels, unsigned width, unsigned height, unsigned number) {
    for (unsigned y = 0; y < height; y++) {
        for (unsigned x = 0; x < width; x++) {
            *pixels++ = tile_pixel(x * 16 / width, y * 16 / height, number % ART_TILE_KINDS,
                                   number / ART_TILE_KINDS);
        }
    }
}

unsigned art_level(unsigned x, unsigned y, unsigned height) {
    unsigned ground = height * 2 / 3 + triangle(x / 2, 23, height / 4);
    if (y >= ground) {
        return y == ground ? ART_GRASS : ART_EARTH;
    }
    if (y >= height * 5 / 6) {
        return ART_WATER;
    }
    bool is_platform_column = (x + y / 6 * 5) % 14 < 5 && y + 3 < ground;
    if (is_platform_column && y % 6 == 4) {
        return ART_BRICK;
    }
    return is_platform_column && y % 6 == 3 && x % 2 == 0 ? ART_GEM : ART_SKY;
}

void art_tune(uint8_t *samples, size_t count, unsigned variant) {
    static const unsigned periods[] = {42, 33, 28, 21, 25, 28, 37};
    enum { NOTE_LENGTH = 1024, LOUDEST = 200 };
    for (size_t i = 0; i < count; i++) {
        unsigned period = periods[(i / NOTE_LENGTH + variant) % (sizeof periods / sizeof *periods)];
        unsigned loudness = (unsigned)(LOUDEST - i % NOTE_LENGTH * LOUDEST / NOTE_LENGTH);
        samples[i] = (uint8_t)(128 - loudness / 2 + triangle((unsigned)i, period, loudness));
    }
}
