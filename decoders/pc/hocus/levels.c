#include "hocus/levels.h"

#include "shared/grid.h"
#include "shared/palette.h"
#include "shared/part.h"
#include "shared/pcx_header.h"
#include "shared/pcx_runs.h"

enum {
    WIDTH = 240,
    HEIGHT = 60,
    CELLS = WIDTH * HEIGHT,
    NO_TILE = 255,
    NO_EVENT = 30000,
    START_X_AT = 2,
    START_Y_AT = 4,
    CLEAR = 255 /* the index that stands for the backdrop */
};

/* A sheet is a PCX file of the screen's size, whose last eight rows are unused. */
enum {
    SIDE = 16,
    SHEET_COLUMNS = HOCUS_SCREEN_WIDTH / SIDE,
    SHEET_ROWS = HOCUS_SCREEN_HEIGHT / SIDE
};

typedef struct level {
    uint8_t start[HOCUS_START_SIZE];
    uint8_t background[CELLS];
    uint8_t solid[CELLS];
    uint8_t hidden[CELLS]; /* what a switch or a key adds to the solid layer */
    uint8_t events[CELLS][2];

    /* Neighbouring levels share these. */
    uint8_t tiles[SHEET_ROWS * SHEET_COLUMNS][SIDE][SIDE];
    tile_sheet sheet; /* empty if it is damaged */
    rd_text sheet_name;
} level;

static bool read_sheet(rd_reader *in, level *map) {
    const rd_reader start = *in;
    const uint8_t *bytes = rd_borrow(in, PCX_HEADER_SIZE);
    pcx_header header;
    if (bytes == NULL || pcx_parse_header(&header, bytes) != NULL || !header.has_runs ||
        !pcx_has_256_colors(&header) || header.line_size != HOCUS_SCREEN_WIDTH) {
        return rd_fail(&start, RD_CORRUPT, "it is not a PCX picture of the screen's width");
    }
    pcx_runs runs = {.in = in};
    for (size_t row = 0; row < SHEET_ROWS; row++) {
        uint8_t band[SIDE][SHEET_COLUMNS][SIDE];
        pcx_unpack(&runs, (uint8_t *)band, sizeof band);
        for (size_t column = 0; column < SHEET_COLUMNS; column++) {
            for (size_t y = 0; y < SIDE; y++) {
                memcpy(map->tiles[row * SHEET_COLUMNS + column][y], band[y][column], SIDE);
            }
        }
    }
    return rd_ok(in);
}

static void change_scenery(rd_job *job, const hocus_game *game, unsigned scenery, level *map) {
    rd_fault fault = {0};
    rd_reader member = hocus_member(game->table, game->first_sheet + scenery);
    rd_reader in = rd_attempt(&member, &fault);
    if (!read_sheet(&in, map)) {
        part_settle(&in, "tile sheet %u", scenery);
        map->sheet.count = 0;
        return;
    }
    map->sheet.count = RD_COUNT(map->tiles);
    map->sheet_name = rd_print("tiles%02u.png", scenery);
    sheet_save(job, &map->sheet, rd_print("levels/%s", map->sheet_name.chars).chars);
}

static bool read_part(rd_reader in, const char *level_name, void *target, size_t size) {
    if (rd_size(&in) != size) {
        rd_damage(&in, RD_CORRUPT, "a part of level %s has %llu bytes instead of %u", level_name,
                  (unsigned long long)rd_size(&in), (unsigned)size);
        return false;
    }
    return rd_bytes(&in, target, size);
}

static bool read_level(const hocus_game *game, unsigned number, const char *name, level *map) {
    const struct {
        hocus_part part;
        void *target;
        size_t size;
    } parts[] = {{HOCUS_START, map->start, sizeof map->start},
                 {HOCUS_BACKGROUND, map->background, sizeof map->background},
                 {HOCUS_SOLID, map->solid, sizeof map->solid},
                 {HOCUS_HIDDEN, map->hidden, sizeof map->hidden},
                 {HOCUS_EVENTS, map->events, sizeof map->events}};
    for (size_t i = 0; i < RD_COUNT(parts); i++) {
        rd_reader in = hocus_level_part(game, number, parts[i].part);
        if (!read_part(in, name, parts[i].target, parts[i].size)) {
            return false;
        }
    }
    return true;
}

static uint32_t tile_cell(const void *tiles, uint32_t x, uint32_t y) {
    uint32_t tile = ((const uint8_t *)tiles)[y * WIDTH + x];
    return tile == NO_TILE ? 0 : tile + 1;
}

static uint32_t event_cell(const void *context, uint32_t x, uint32_t y) {
    const level *map = context;
    uint32_t event = rd_le16(map->events[y * WIDTH + x]);
    return event == NO_EVENT ? 0 : event + 1;
}

static void save_map(rd_job *job, const level *map, const char *name) {
    static const map_layer background = {.name = "background", .cell = tile_cell};
    static const map_layer solid = {.name = "solid", .cell = tile_cell};
    static const map_layer hidden = {.name = "hidden", .hidden = true, .cell = tile_cell};
    static const map_layer events = {.name = "events", .hidden = true, .cell = event_cell};
    rd_tileset tileset = sheet_tileset(&map->sheet, map->sheet_name.chars);
    rd_map shape = {.width = WIDTH,
                    .height = HEIGHT,
                    .tile_width = SIDE,
                    .tile_height = SIDE,
                    .tileset_count = map->sheet.count > 0,
                    .tilesets = &tileset};
    rd_begin_map(job, shape, "levels/%s.tmj", name);
    map_write_layers(job, &shape, &background, 1, map->background);
    map_write_layers(job, &shape, &solid, 1, map->solid);
    map_write_layers(job, &shape, &hidden, 1, map->hidden);
    map_write_layers(job, &shape, &events, 1, map);
    rd_end(job);
}

/* Tiles are opaque, so a cell shows only its front one. */
static const uint8_t *picture_cell(void *context, uint32_t x, uint32_t y) {
    const level *map = context;
    size_t cell = y * WIDTH + x;
    return sheet_tile(&map->sheet,
                      map->solid[cell] != NO_TILE ? map->solid[cell] : map->background[cell]);
}

static void describe_level(rd_node record, const level *map, const char *name) {
    rd_put_string(record, "name", name);
    rd_put_number(record, "start_x", (int16_t)rd_le16(map->start + START_X_AT));
    rd_put_number(record, "start_y", (int16_t)rd_le16(map->start + START_Y_AT));
}

static void save_level(const hocus_game *game, unsigned number, level *map, rd_node list) {
    rd_job *job = list.job;
    rd_text name =
        rd_print("e%ul%u", number / HOCUS_EPISODE_LEVELS + 1, number % HOCUS_EPISODE_LEVELS + 1);
    if (!read_level(game, number, name.chars, map)) {
        return;
    }
    describe_level(rd_put_record(list, NULL), map, name.chars);
    save_map(job, map, name.chars);
    if (map->sheet.count > 0 && rd_renders(job)) {
        grid picture = sheet_grid(&map->sheet, WIDTH, HEIGHT, picture_cell, map);
        grid_save(job, &picture, rd_print("levels/%s.png", name.chars).chars);
    }
}

void hocus_save_levels(rd_job *job, const hocus_game *game, rd_node list) {
    level *map = rd_allocate(job, sizeof *map);
    if (map == NULL) {
        return;
    }
    rd_palette palette = palette_keyed(&game->palette, CLEAR);
    map->sheet = (tile_sheet){.pixels = (const uint8_t *)map->tiles,
                              .tile_width = SIDE,
                              .tile_height = SIDE,
                              .columns = SHEET_COLUMNS,
                              .palette = &palette,
                              .aspect = ASPECT_320X200,
                              .blank = CLEAR};
    for (unsigned number = 0; number < game->level_count && !job->halted; number++) {
        if (number == 0 || hocus_scenery(number) != hocus_scenery(number - 1)) {
            change_scenery(job, game, hocus_scenery(number), map);
        }
        save_level(game, number, map, list);
    }
    rd_release(job, map);
}
