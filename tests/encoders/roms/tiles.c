#include "encoders/roms/tiles.h"

#include "support/art.h"

/* Where a tile has one bit of a pixel, counted from the lowest bit of its first byte. */
static unsigned place_of(tiles_layout layout, unsigned x, unsigned y, unsigned bit) {
    unsigned byte = 16 * (bit / 2) + 2 * y + bit % 2;
    if (layout == TILES_GBA || layout == TILES_GBA_8BPP) {
        return (8 * y + x) * tiles_bits(layout) + bit;
    }
    if (layout == TILES_MEGADRIVE) {
        return (8 * y + (x ^ 1)) * 4 + bit;
    }
    if (layout == TILES_1BPP || layout == TILES_NES || (layout == TILES_SNES_3BPP && bit == 2)) {
        byte = 8 * bit + y;
    } else if (layout == TILES_SMS) {
        byte = 4 * y + bit;
    }
    return 8 * byte + 7 - x;
}

buffer roms_art(tiles_layout layout, size_t size) {
    const unsigned bits = tiles_bits(layout);
    buffer out = {0};
    for (unsigned number = 0; out.size < size; number++) {
        uint8_t pixels[TILES_PIXELS];
        uint8_t tile[TILES_PIXELS] = {0};
        art_tile(pixels, TILES_SIDE, TILES_SIDE, number);
        for (unsigned i = 0; i < TILES_PIXELS * bits; i++) {
            unsigned at = i / bits;
            unsigned index = pixels[at] >> (bits < 4 ? 4 - bits : 0);
            unsigned place = place_of(layout, at % 8, at / 8, i % bits);
            tile[place / 8] |= (uint8_t)((index >> i % bits & 1) << place % 8);
        }
        put_bytes(&out, tile, tiles_size(layout));
    }
    out.size = size;
    return out;
}

void roms_reference_draw(uint8_t *pixels, size_t stride, const uint8_t *tiles, size_t count,
                         tiles_layout layout) {
    for (size_t tile = 0; tile < count; tile++, tiles += tiles_size(layout)) {
        for (unsigned at = 0; at < TILES_PIXELS; at++) {
            unsigned index = 0;
            for (unsigned bit = 0; bit < tiles_bits(layout); bit++) {
                unsigned place = place_of(layout, at % 8, at / 8, bit);
                index |= (tiles[place / 8] >> place % 8 & 1U) << bit;
            }
            pixels[at / 8 * stride + TILES_SIDE * tile + at % 8] = (uint8_t)index;
        }
    }
}
