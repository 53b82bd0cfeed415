/* Rates how much the 16 bytes at each offset look like a tile of two planes that starts there. */
#ifndef DECODERS_ROMS_CLUES_H
#define DECODERS_ROMS_CLUES_H

#include "shared/tiles.h"

enum {
    CLUES_TILE = 16,
    CLUES_BLOCK = 1024,
    CLUES_BEFORE = 8, /* bytes that are looked at on either side of a block */
    CLUES_AFTER = 56
};

/* Gives points for each offset of a block: above 0 for a likely tile, and 32 for each factor of e
 * in the odds. The layout is TILES_GB or TILES_NES. */
void roms_rate_block(int16_t points[CLUES_BLOCK], const uint8_t *block, tiles_layout layout);

#endif
