/* Writers of Duke Nukem's files, and a plain reader of its tiles. */
#ifndef TESTS_ENCODERS_DUKE1_ENCODE_H
#define TESTS_ENCODERS_DUKE1_ENCODE_H

#include "support/put.h"

enum {
    DUKE_HOLE = 16, /* added to a colour: the mask hides it */
    DUKE_BACKDROP_TILES = 130,
    DUKE_SCREEN_PIXELS = 320 * 200,
    DUKE_MAP_WIDTH = 128,
    DUKE_MAP_HEIGHT = 90,
    DUKE_MAP_CELLS = DUKE_MAP_WIDTH * DUKE_MAP_HEIGHT,
    DUKE_TILE_STEP = 32,
    DUKE_ACTOR = 0x3000
};

/* Pixels are tile after tile. The file is filled to a multiple of 128 bytes, and not with zeros. */
buffer duke_encode_tiles(const uint8_t *pixels, unsigned count, unsigned width, unsigned height);
buffer duke_encode_backdrop(const uint8_t *pixels);
buffer duke_encode_screen(const uint8_t pixels[DUKE_SCREEN_PIXELS]);
buffer duke_encode_map(const uint16_t cells[DUKE_MAP_CELLS]);

/* Unpacks masked tiles a pixel at a time. */
void duke_reference_unpack(uint8_t *pixels, const uint8_t *packed, size_t pixel_count);

#endif
