/* What each chunk of an EGAGRAPH is, which the file does not say, and its tiles, which maps use. */
#ifndef DECODERS_KEEN_GRAPH_LAYOUT_H
#define DECODERS_KEEN_GRAPH_LAYOUT_H

#include "keen/graph/parts.h"
#include "shared/grid.h"

enum { KEEN_TILE_SIDE = 16, KEEN_TILE_PIXELS = KEEN_TILE_SIDE * KEEN_TILE_SIDE };
enum { KEEN_SPRITE_ENTRY = 18 };

typedef struct keen_range {
    uint32_t first, count;
} keen_range;

/* In the order of the file. */
typedef struct keen_layout {
    keen_chunks *chunks;
    keen_block picture_table, masked_table, sprite_table;
    keen_range fonts, pictures, masked, sprites;
    uint32_t small_tiles; /* one chunk of plain ones, and one of masked ones */
    keen_range tiles, masked_tiles;
    uint32_t first_extra;
} keen_layout;

/* False, with the cause noted, if the file cannot be used. For `left_out` see keen_open_chunks. */
bool keen_read_layout(keen_layout *layout, const rd_reader *file, const rd_value *exe,
                      const char *left_out);

/* Draws a chunk that is four planes of so many bytes, behind one more if it is masked. */
void keen_draw_planes(uint8_t *pixels, const uint8_t *planes, size_t plane_size, bool is_masked);

/* The plain or the masked tiles of 16x16, in the arena. Absent and damaged ones are clear. */
tile_sheet keen_load_tiles(const keen_layout *layout, bool is_masked, const rd_palette *palette);

#endif
