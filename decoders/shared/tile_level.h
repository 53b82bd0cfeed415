/* A file that is one level of square tiles, which come from a companion. */
#ifndef DECODERS_SHARED_TILE_LEVEL_H
#define DECODERS_SHARED_TILE_LEVEL_H

#include "shared/grid.h"

/* For rd_missing: what a level lacks without its tiles. */
#define TILE_LEVEL_PICTURES "tiles.png and map.png"

typedef struct tile_level {
    uint32_t width, height; /* in tiles */
    uint32_t tile_side;
    const tile_sheet *sheet; /* empty if there are no tiles */
    const map_layer *layers;
    size_t layer_count;
    void (*write_objects)(rd_job *job, const void *context); /* optional: adds the last layers */
    grid_cell *picture_cell;
    void *context; /* of the layers and both functions */
} tile_level;

/* Writes map.tmj. With tiles, also tiles.png and, if pictures of levels are wanted, map.png. */
void tile_level_save(rd_job *job, const tile_level *level);

#endif
