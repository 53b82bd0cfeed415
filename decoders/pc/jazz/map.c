#include "jazz/map.h"

#define SPARE_SHEET_NAME "spare_tiles.png"

static uint32_t highest_cell(const jazz_map *map) {
    uint32_t highest = 0;
    for (uint32_t y = 0; y < map->height; y++) {
        for (uint32_t x = 0; x < map->width; x++) {
            highest = (uint32_t)rd_max(highest, map->layers[0].cell(map->context, x, y));
        }
    }
    return highest;
}

static const uint8_t *spare_tile(void *context, uint32_t column, uint32_t row) {
    (void)column;
    (void)row;
    return ((const jazz_map *)context)->stand_in;
}

/* Some of the game's maps use tile numbers beyond their set. Tiled would cross those cells out, so
 * they get a second sheet. */
static rd_tileset save_spare_sheet(rd_job *job, jazz_map map, uint32_t first_id, uint32_t count) {
    uint32_t rows = (uint32_t)rd_groups(count, JAZZ_SHEET_COLUMNS);
    grid picture = sheet_grid(map.sheet, JAZZ_SHEET_COLUMNS, rows, spare_tile, &map);
    grid_save(job, &picture, SPARE_SHEET_NAME);
    return (rd_tileset){SPARE_SHEET_NAME, first_id, picture.columns, picture.rows};
}

/* Gives the number of tile sets. */
static uint32_t save_sheets(rd_job *job, const jazz_map *map, rd_tileset sets[2]) {
    sheet_save(job, map->sheet, JAZZ_SHEET_NAME);
    sets[0] = sheet_tileset(map->sheet, JAZZ_SHEET_NAME);
    uint32_t covered = sets[0].columns * sets[0].rows;
    uint32_t highest = highest_cell(map);
    if (highest <= covered) {
        return 1;
    }
    sets[1] = save_spare_sheet(job, *map, covered + 1, highest - covered);
    return 2;
}

void jazz_save_map(rd_job *job, const jazz_map *map) {
    rd_tileset sets[2];
    rd_map shape = {.width = map->width,
                    .height = map->height,
                    .tile_width = JAZZ_TILE_SIDE,
                    .tile_height = JAZZ_TILE_SIDE,
                    .tileset_count = map->sheet != NULL ? save_sheets(job, map, sets) : 0,
                    .tilesets = sets};
    rd_begin_map(job, shape, "level.tmj");
    map_write_layers(job, &shape, map->layers, map->layer_count, map->context);
    rd_end(job);
}
