/* The tiles of a TBF, which a map needs as well.
 *
 * XGE is the game library of the 386Power DOS extender. No real file has been seen: what a comment
 * in this family calls assumed is our reading of the library's documents. */
#ifndef DECODERS_XGE_TILES_H
#define DECODERS_XGE_TILES_H

#include "shared/grid.h"

enum {
    XGE_TILE_WIDTH = 32,
    XGE_TILE_HEIGHT = 26,
    /* Assumed: by rows from the top, and not split into VGA planes. */
    XGE_TILE_SIZE = XGE_TILE_WIDTH * XGE_TILE_HEIGHT,
    XGE_TILES_MAX = 65536,
    XGE_SHEET_COLUMNS = 10, /* as in the 320x200 picture from which the converter cuts them */
    XGE_TILES_MEMORY = (XGE_TILES_MAX + XGE_SHEET_COLUMNS) * XGE_TILE_SIZE,
};

#define XGE_SHEET_NAME "tiles.png"

/* The sheet points at the palette, so this is not to be copied. */
typedef struct xge_tiles {
    tile_sheet sheet;
    rd_palette palette;
    const char *palette_source;
} xge_tiles;

/* Loads all whole tiles, with the user's palette or that of the PCX that has the input's name.
 * Fails the reader if it has no tile or too many. */
bool xge_load_tiles(rd_reader *in, xge_tiles *tiles);

#endif
