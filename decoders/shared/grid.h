/* Things made of equal cells: tile sheets, pictures of levels, and the layers of maps. */
#ifndef DECODERS_SHARED_GRID_H
#define DECODERS_SHARED_GRID_H

#include <retrodec/plugin.h>

/* A cell's pixels by rows, or NULL if it is blank. They are copied before the next call. */
typedef const uint8_t *grid_cell(void *context, uint32_t column, uint32_t row);

/* A picture of cells. It is drawn one row of cells at a time, which is all the arena it needs. */
typedef struct grid {
    uint32_t columns, rows;
    uint32_t cell_width, cell_height;
    const rd_palette *palette; /* NULL for RGBA */
    rd_aspect aspect;
    uint8_t blank; /* every byte of a cell that has no pixels */
    grid_cell *cell;
    void *context;
} grid;

void grid_save(rd_job *job, const grid *picture, const char *name);

/* Indexed tiles that lie one after another, each by rows, and how a sheet shows them. */
typedef struct tile_sheet {
    const uint8_t *pixels;
    uint32_t count;
    uint32_t tile_width, tile_height;
    uint32_t columns;
    const rd_palette *palette;
    rd_aspect aspect;
    uint8_t blank; /* of the spare cells in the last row */
} tile_sheet;

/* A tile's pixels, or NULL if the sheet has no such tile. */
const uint8_t *sheet_tile(const tile_sheet *sheet, uint64_t number);

/* A picture whose cells have the size, colours and blank of the sheet's tiles. */
grid sheet_grid(const tile_sheet *sheet, uint32_t columns, uint32_t rows, grid_cell *cell,
                void *context);

/* Writes the sheet, which has at least one tile. */
void sheet_save(rd_job *job, const tile_sheet *sheet, const char *name);

/* The saved sheet as a map's tile set, in which tile n is the cell value n + 1. */
rd_tileset sheet_tileset(const tile_sheet *sheet, const char *image);

/* One tile layer of the open map. */
typedef struct map_layer {
    const char *name;
    bool hidden; /* for layers that hold numbers and not tiles */
    uint32_t (*cell)(const void *context, uint32_t x, uint32_t y);
} map_layer;

/* Writes these layers into the open map, whose shape is `map`. */
void map_write_layers(rd_job *job, const rd_map *map, const map_layer *layers, size_t count,
                      const void *context);

#endif
