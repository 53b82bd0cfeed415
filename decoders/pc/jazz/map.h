/* The Tiled map of a level or a bonus stage, with the sheets that it is drawn from. */
#ifndef DECODERS_JAZZ_MAP_H
#define DECODERS_JAZZ_MAP_H

#include "jazz/tile_set.h"

typedef struct jazz_map {
    uint32_t width, height;
    const map_layer *layers; /* the first holds the tiles */
    size_t layer_count;
    const void *context;
    const tile_sheet *sheet; /* NULL without a tile set */
    const uint8_t *stand_in; /* the pixels of every tile that the set lacks; NULL if clear */
} jazz_map;

void jazz_save_map(rd_job *job, const jazz_map *map);

#endif
