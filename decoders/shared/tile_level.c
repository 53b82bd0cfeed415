#include "shared/tile_level.h"

#define SHEET_NAME "tiles.png"

/* `tileset` may be NULL. */
static void save_map(rd_job *job, const tile_level *level, const rd_tileset *tileset) {
    rd_map shape = {.width = level->width,
                    .height = level->height,
                    .tile_width = level->tile_side,
                    .tile_height = level->tile_side,
                    .tileset_count = tileset != NULL,
                    .tilesets = tileset};
    rd_begin_map(job, shape, "map.tmj");
    map_write_layers(job, &shape, level->layers, level->layer_count, level->context);
    if (level->write_objects != NULL) {
        level->write_objects(job, level->context);
    }
    rd_end(job);
}

void tile_level_save(rd_job *job, const tile_level *level) {
    if (level->sheet->count == 0) {
        save_map(job, level, NULL);
        return;
    }
    sheet_save(job, level->sheet, SHEET_NAME);
    rd_tileset tileset = sheet_tileset(level->sheet, SHEET_NAME);
    save_map(job, level, &tileset);
    if (rd_renders(job)) {
        grid picture = sheet_grid(level->sheet, level->width, level->height, level->picture_cell,
                                  level->context);
        grid_save(job, &picture, "map.png");
    }
}
