/* Builds Jazz Jackrabbit's tile sets. */
#ifndef TESTS_ENCODERS_JAZZ_TILES_H
#define TESTS_ENCODERS_JAZZ_TILES_H

#include "jazz/tile_set.h"
#include "support/put.h"

/* A block of the art's palette, with every colour moved down by `shift` places. */
void jazz_put_palette(buffer *out, unsigned shift);

/* BLOCKS.nnn. Bit n of `banks` says that bank n is used; `pixels` has a place for every tile up to
 * the last used bank's, and NULL stands for the art's tiles. Its palettes have shifts 0, 1 and 2.
 */
buffer jazz_encode_tiles(const uint8_t *pixels, unsigned banks);

/* BONUSY.000, of JAZZ_HORIZON_BYTES and one bank of tiles. NULL stands for art. */
buffer jazz_encode_bonus_tiles(const uint8_t *horizon, const uint8_t *pixels);

#endif
