#include "encoders/atari7800/graphics.h"

#include <stdlib.h>

#include "support/art.h"

const char *const maria_mode_names[MARIA_MODES] = {"160a", "160b", "320a", "320b", "320c", "320d"};

/* Bits of the graphics byte, bits of the palette number, and a zero. */
enum { S0, S1, S2, S3, S4, S5, S6, S7, P0, P1, P2, NO };
enum { ENTRY_BITS = 5 };

/* For each pixel of a byte, the sources of its entry's bits, highest first. */
static const struct {
    unsigned count;
    uint8_t sources[MARIA_PIXELS_MAX][ENTRY_BITS];
} wirings[MARIA_MODES] = {
    [MARIA_160A] =
        {4,
         {{P2, P1, P0, S7, S6}, {P2, P1, P0, S5, S4}, {P2, P1, P0, S3, S2}, {P2, P1, P0, S1, S0}}},
    [MARIA_160B] = {2, {{P2, S3, S2, S7, S6}, {P2, S1, S0, S5, S4}}},
    [MARIA_320A] = {8,
                    {{P2, P1, P0, S7, NO},
                     {P2, P1, P0, S6, NO},
                     {P2, P1, P0, S5, NO},
                     {P2, P1, P0, S4, NO},
                     {P2, P1, P0, S3, NO},
                     {P2, P1, P0, S2, NO},
                     {P2, P1, P0, S1, NO},
                     {P2, P1, P0, S0, NO}}},
    [MARIA_320B] =
        {4,
         {{P2, NO, NO, S7, S3}, {P2, NO, NO, S6, S2}, {P2, NO, NO, S5, S1}, {P2, NO, NO, S4, S0}}},
    [MARIA_320C] =
        {4,
         {{P2, S3, S2, S7, NO}, {P2, S3, S2, S6, NO}, {P2, S1, S0, S5, NO}, {P2, S1, S0, S4, NO}}},
    [MARIA_320D] = {8,
                    {{P2, NO, NO, S7, P1},
                     {P2, NO, NO, S6, P0},
                     {P2, NO, NO, S5, P1},
                     {P2, NO, NO, S4, P0},
                     {P2, NO, NO, S3, P1},
                     {P2, NO, NO, S2, P0},
                     {P2, NO, NO, S1, P1},
                     {P2, NO, NO, S0, P0}}},
};

unsigned maria_pixels_per_byte(maria_mode mode) {
    return wirings[mode].count;
}

void maria_reference_unpack(maria_mode mode, unsigned palette, const uint8_t *bytes, size_t count,
                            uint8_t *pixels) {
    for (size_t i = 0; i < count; i++) {
        unsigned signals = palette << P0 | bytes[i];
        for (unsigned x = 0; x < wirings[mode].count; x++) {
            unsigned entry = 0;
            for (unsigned bit = 0; bit < ENTRY_BITS; bit++) {
                entry = entry << 1 | (signals >> wirings[mode].sources[x][bit] & 1);
            }
            *pixels++ = (uint8_t)entry;
        }
    }
}

uint8_t maria_pack_byte(maria_mode mode, const uint8_t *pixels) {
    unsigned signals = 0;
    for (unsigned x = 0; x < wirings[mode].count; x++) {
        for (unsigned bit = 0; bit < ENTRY_BITS; bit++) {
            signals |= (pixels[x] >> (ENTRY_BITS - 1 - bit) & 1U) << wirings[mode].sources[x][bit];
        }
    }
    return (uint8_t)signals;
}

static size_t row_offset(const maria_items *items, size_t number, size_t y) {
    if (items->layout == MARIA_LINEAR) {
        return items->offset + (number * items->height + y) * items->width;
    }
    size_t across = rd_max(1, (MARIA_PAGE - items->offset % MARIA_PAGE) / items->width);
    size_t page = number / across * items->height + items->height - 1 - y;
    return items->offset + page * MARIA_PAGE + number % across * items->width;
}

void maria_put_item(buffer *rom, maria_mode mode, const maria_items *items, uint32_t number,
                    const uint8_t *pixels) {
    for (size_t y = 0; y < items->height; y++) {
        size_t offset = row_offset(items, number, y);
        put_until(rom, 0, rd_max(rom->size, offset + items->width));
        for (size_t i = 0; i < items->width; i++, pixels += wirings[mode].count) {
            rom->data[offset + i] = maria_pack_byte(mode, pixels);
        }
    }
}

void maria_put_creatures(buffer *rom, const maria_items *items) {
    enum { SHADES = 16, EYE_SHADE = 15, BRIGHT_SHADE = 9 };
    unsigned width = items->width * maria_pixels_per_byte(MARIA_160A);
    size_t size = (size_t)width * items->height;
    uint8_t *pixels = calloc(size, 1);
    if (pixels == NULL) {
        abort();
    }
    for (uint32_t number = 0; number < items->count; number++) {
        art_sprite(pixels, width, items->height, number, 0);
        for (size_t i = 0; i < size; i++) {
            unsigned shade = pixels[i] % SHADES;
            pixels[i] = (uint8_t)((shade > 0) + (shade >= BRIGHT_SHADE) + (shade == EYE_SHADE));
        }
        maria_put_item(rom, MARIA_160A, items, number, pixels);
    }
    free(pixels);
}
