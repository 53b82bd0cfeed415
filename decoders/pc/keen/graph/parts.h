/* What EGAGRAPH and VGAGRAPH have in common: tables first, then fonts, pictures, tiles and extras.
 */
#ifndef DECODERS_KEEN_GRAPH_PARTS_H
#define DECODERS_KEEN_GRAPH_PARTS_H

#include "keen/tables/tables.h"
#include "shared/grid.h"

enum {
    KEEN_SHEET_COLUMNS = 18,
    KEEN_SMALL_SIDE = 8,
    KEEN_SMALL_PIXELS = KEEN_SMALL_SIDE * KEEN_SMALL_SIDE,
    KEEN_SIZES_ENTRY = 4 /* of a table of pictures: the width and the height */
};

/* No count is stored: fonts run from this chunk up to one with the size of the table's first
 * picture, of which each unit of width x height takes `depth` bytes. False fails the file. */
bool keen_count_fonts(keen_chunks *chunks, uint32_t first, keen_block pictures, unsigned depth,
                      uint32_t *count);

/* Whether a chunk is there, and has the size that its table gives. Another size is a fault. */
bool keen_has_size(const keen_chunks *chunks, keen_block block, uint64_t size);

/* Writes fonts/NNN.png. A byte of a glyph holds eight pixels or one. */
void keen_save_fonts(keen_chunks *chunks, uint32_t first, uint32_t count, unsigned pixels_a_byte);

/* A sheet of tiles of 8x8. */
tile_sheet keen_small_sheet(const uint8_t *pixels, size_t count, const rd_palette *palette,
                            uint8_t blank);

/* Writes this chunk and all later ones as chunks/NNNN.txt or .bin. */
void keen_save_extras(keen_chunks *chunks, uint32_t first);

#endif
