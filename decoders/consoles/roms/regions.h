/* Finds the tiles among a cartridge's code and data without running it. */
#ifndef DECODERS_ROMS_REGIONS_H
#define DECODERS_ROMS_REGIONS_H

#include "shared/tiles.h"

/* Writes regions.json and, if `draws`, regions/NNN.png. The reader starts `offset` bytes into the
 * image. The layout is TILES_GB or TILES_NES. */
void roms_save_regions(const rd_reader *rom, uint64_t offset, tiles_layout layout, bool draws);

#endif
