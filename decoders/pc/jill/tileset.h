/* The tile that each code of a map shows, gathered from the tile table and the graphics file. */
#ifndef DECODERS_JILL_TILESET_H
#define DECODERS_JILL_TILESET_H

#include "jill/state.h"

enum { JILL_CODES = 1024, JILL_TILE_SIDE = 16 };

typedef struct jill_tileset {
    rd_palette palette;
    uint8_t pixels[JILL_CODES][JILL_TILE_SIDE * JILL_TILE_SIDE];
} jill_tileset;

/* Allocates the tile set of the job's map. NULL, with the reason reported, if there is none. */
const jill_tileset *jill_load_tileset(rd_job *job, jill_game game);

#endif
