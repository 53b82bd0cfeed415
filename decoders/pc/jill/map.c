/* Levels, demos and saved games: a grid of tile codes, then the state of all that moves. */
#include "jill/table.h"
#include "jill/tileset.h"
#include "shared/names.h"
#include "shared/palette_option.h"
#include "shared/tile_level.h"

enum {
    WIDTH = 128,
    HEIGHT = 64,
    CELLS = WIDTH * HEIGHT,
    CELLS_SIZE = 2 * CELLS,
    CONVINCING_CELLS = 4 * HEIGHT, /* in a damaged file that has a map's name */
    SHEET_COLUMNS = 32,
    BAND_SIZE = WIDTH * JILL_TILE_SIDE * JILL_TILE_SIDE
};

typedef struct level {
    const uint8_t *cells;
    const jill_state *state; /* NULL if it is damaged */
    tile_sheet sheet;        /* empty without the companions */
} level;

static unsigned cell_code(const uint8_t *cells, size_t number) {
    return rd_le16(cells + 2 * number) & JILL_CODE_MASK;
}

/* Cells are stored by columns. */
static unsigned code_at(const level *map, uint32_t x, uint32_t y) {
    return cell_code(map->cells, x * HEIGHT + y);
}

/* The number of cells before the first impossible one. */
static size_t count_valid_cells(const uint8_t *cells, size_t count) {
    size_t valid = 0;
    while (valid < count && cell_code(cells, valid) < JILL_CODES) {
        valid++;
    }
    return valid;
}

static bool has_usual_name(const char *name) {
    static const char *const patterns[] = {"*.JN#", "*.XR#", "JN#SAVE*", "#.DEM"};
    return name_is_among(name, patterns, RD_COUNT(patterns));
}

static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size > CELLS_SIZE + JILL_OBJECT_SIZE &&
        jill_object_count_valid(rd_le16(file->head + CELLS_SIZE)) &&
        count_valid_cells(file->head, CELLS) == CELLS) {
        return RD_BY_STRUCTURE;
    }
    bool starts_well = file->head_size >= 2 * CONVINCING_CELLS &&
                       count_valid_cells(file->head, CONVINCING_CELLS) == CONVINCING_CELLS;
    return starts_well && has_usual_name(file->name) ? RD_BY_NAME : RD_NO;
}

static bool confirm(rd_job *job) {
    if (has_usual_name(rd_name(job))) {
        return true;
    }
    rd_reader in = rd_input(job);
    jill_state state;
    rd_skip(&in, CELLS_SIZE);
    return jill_read_state(&in, &state);
}

static const uint8_t *load_cells(rd_reader *in) {
    const uint8_t *cells = rd_load(in, CELLS_SIZE);
    size_t valid = cells != NULL ? count_valid_cells(cells, CELLS) : CELLS;
    if (valid < CELLS) {
        rd_reader cell = rd_at(in, 2 * valid);
        rd_damage(&cell, RD_CORRUPT, "a cell has the code %u, and codes end at %d",
                  cell_code(cells, valid), JILL_CODES - 1);
    }
    return cells;
}

static tile_sheet sheet_of(const jill_tileset *tiles) {
    return (tile_sheet){.pixels = (const uint8_t *)tiles->pixels,
                        .count = JILL_CODES,
                        .tile_width = JILL_TILE_SIDE,
                        .tile_height = JILL_TILE_SIDE,
                        .columns = SHEET_COLUMNS,
                        .palette = &tiles->palette,
                        .aspect = ASPECT_320X200};
}

static uint32_t layer_cell(const void *context, uint32_t x, uint32_t y) {
    return code_at(context, x, y) + 1;
}

static void write_objects(rd_job *job, const void *context) {
    const level *map = context;
    if (map->state != NULL) {
        jill_write_object_layer(job, map->state);
    }
}

static const uint8_t *picture_cell(void *context, uint32_t x, uint32_t y) {
    const level *map = context;
    return sheet_tile(&map->sheet, code_at(map, x, y));
}

static void save_level(rd_job *job, level *map) {
    static const map_layer layer = {.name = "tiles", .cell = layer_cell};
    tile_level_save(job, &(tile_level){.width = WIDTH,
                                       .height = HEIGHT,
                                       .tile_side = JILL_TILE_SIDE,
                                       .sheet = &map->sheet,
                                       .layers = &layer,
                                       .layer_count = 1,
                                       .write_objects = write_objects,
                                       .picture_cell = picture_cell,
                                       .context = map});
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    jill_state *state = rd_allocate(job, sizeof *state);
    level map = {.cells = load_cells(&in)};
    if (map.cells == NULL) {
        return;
    }
    if (jill_read_state(&in, state)) {
        rd_node info = rd_facts(job);
        jill_describe_state(info, state);
        rd_save_facts(info, "info.json");
        map.state = state;
    }
    const jill_tileset *tiles = jill_load_tileset(job, state->game);
    if (tiles != NULL) {
        map.sheet = sheet_of(tiles);
    }
    save_level(job, &map);
}

RD_FORMAT(jill_map_format, .id = "jill-map",
          .description = "Jill of the Jungle and Xargon map or saved game",
          .recognition = "128x64 codes below 1024, then objects and texts that end with the file",
          .artifacts = "map.tmj, info.json; with the tile table and the graphics beside it, "
                       "tiles.png and map.png",
          RD_OPTIONS(palette_options),
          .memory = sizeof(jill_state) + CELLS_SIZE + sizeof(jill_tileset) + BAND_SIZE,
          .probe = probe, .confirm = confirm, .decode = decode);
