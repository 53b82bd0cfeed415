/* One road, and the two ways in which it is shown. */
#ifndef DECODERS_SKYROADS_ROAD_H
#define DECODERS_SKYROADS_ROAD_H

#include <retrodec/plugin.h>

enum {
    ROAD_LANES = 7,
    ROAD_CELL_SIZE = 2,
    ROAD_ROW_SIZE = ROAD_LANES * ROAD_CELL_SIZE,
    ROAD_COLORS = 72,
    ROAD_DRAWING_MEMORY = 4096,
};

/* The bits of a cell's second byte. */
enum { ROAD_TUNNEL = 1, ROAD_LOW_BLOCK = 2, ROAD_HIGH_BLOCK = 4 };

typedef struct skyroads_road {
    const uint8_t *cells; /* from the starting line on */
    uint32_t rows;
    rd_palette palette;
} skyroads_road;

/* Both have the starting line at the bottom, as the player sees it. */
void skyroads_save_map(rd_job *job, const skyroads_road *road, unsigned number);
void skyroads_save_diagram(rd_job *job, const skyroads_road *road, unsigned number);

#endif
