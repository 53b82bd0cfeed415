/* Console tiles, one bit at a time. */
#ifndef TESTS_ENCODERS_ROMS_TILES_H
#define TESTS_ENCODERS_ROMS_TILES_H

#include "shared/tiles.h"
#include "support/put.h"

/* So many bytes of our own tiles. */
buffer roms_art(tiles_layout layout, size_t size);

/* As tiles_draw. */
void roms_reference_draw(uint8_t *pixels, size_t stride, const uint8_t *tiles, size_t count,
                         tiles_layout layout);

#endif
