/* A room's layout: a grid of metatiles, each one byte and 16 by 16 pixels. */
#ifndef DECODERS_ORACLE_LAYOUT_H
#define DECODERS_ORACLE_LAYOUT_H

#include "oracle/unpack.h"

enum { ORACLE_METATILE_SIDE = 16 };

typedef struct oracle_shape {
    uint32_t width, height;
    uint32_t stride; /* each row of a large room ends in a byte of padding */
} oracle_shape;

#define ORACLE_SMALL_ROOM ((oracle_shape){.width = 10, .height = 8, .stride = 10})
#define ORACLE_LARGE_ROOM ((oracle_shape){.width = 15, .height = 11, .stride = 16})

typedef struct oracle_layout {
    oracle_shape shape;
    uint8_t tiles[ORACLE_TILES_SPAN];
} oracle_layout;

static inline uint8_t oracle_layout_at(const oracle_layout *layout, uint32_t x, uint32_t y) {
    return layout->tiles[y * layout->shape.stride + x];
}

/* Reads one stream. `dictionary` stands at the dictionary's start; the other modes ignore it. */
bool oracle_read_layout(rd_reader *in, oracle_mode mode, const rd_reader *dictionary,
                        oracle_layout *layout);

/* Writes room.bin and room.tmj. The tile set may be NULL. */
void oracle_save_layout(rd_job *job, const oracle_layout *layout, const rd_tileset *tileset);

#endif
