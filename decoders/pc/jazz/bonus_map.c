/* jazz-bonusmap: BONUSMAP.nnn, the floor plan of a bonus stage. */
#include "jazz/block.h"
#include "jazz/map.h"
#include "jazz/pascal.h"
#include "jazz/tables.h"
#include "shared/companion.h"

enum { HEADER_TILE_SET = 90, HEADER_MUSIC = 121, HEADER_SIZE = 134, FIRST_BLOCK = 2694 };
enum { ANIMATIONS = 32, EVENTS = 16, EVENT_SIZE = 16, SOUNDS = 16 };

enum {
    TRAILER_SECONDS = 178,
    TRAILER_GEMS = 180,
    TRAILER_START_X = 182,
    TRAILER_START_Y = 184,
    TRAILER_SIZE = 198
};

/* Both grids are stored without their last cell. */
enum { SIDE = 256, STORED_CELLS = SIDE * SIDE - 1 };
enum { OVERVIEW_STEP = 4, SMALL_SIDE = JAZZ_TILE_SIDE / OVERVIEW_STEP };
enum { LAST_TILE = JAZZ_BANK_TILES - 1 };

typedef struct stage {
    bool has_tile_grid, has_event_grid; /* after damage: what was undamaged */
    uint8_t header[HEADER_SIZE];
    jazz_animation animations[ANIMATIONS];
    jazz_label animation_labels[ANIMATIONS];
    uint8_t tile_grid[SIDE][SIDE];
    uint8_t events[EVENTS * EVENT_SIZE];
    uint8_t event_grid[SIDE][SIDE];
    uint8_t trailer[TRAILER_SIZE];
} stage;

static rd_grade probe(const rd_glimpse *file) {
    size_t offset = FIRST_BLOCK;
    if (jazz_head_has_block(file, &offset, STORED_CELLS) &&
        jazz_head_has_block(file, &offset, EVENTS * EVENT_SIZE)) {
        return RD_BY_STRUCTURE;
    }
    bool has_names = file->head_size >= HEADER_SIZE &&
                     file->head[HEADER_TILE_SET] <= JAZZ_STEM_ROOM &&
                     file->head[HEADER_MUSIC] <= JAZZ_FILE_NAME_ROOM;
    return has_names && rd_name_matches(file->name, "BONUSMAP.###") ? RD_BY_NAME : RD_NO;
}

static void read_stage(rd_reader *in, stage *map) {
    rd_bytes(in, map->header, sizeof map->header);
    rd_bytes(in, map->animations, sizeof map->animations);
    rd_bytes(in, map->animation_labels, sizeof map->animation_labels);
    map->has_tile_grid = jazz_read_block(in, map->tile_grid, STORED_CELLS);
    jazz_read_block(in, map->events, sizeof map->events);
    map->has_event_grid = jazz_read_block(in, map->event_grid, STORED_CELLS);
    rd_bytes(in, map->trailer, sizeof map->trailer);
}

static rd_text tile_set_name(const stage *map) {
    rd_text stem = jazz_name_part(jazz_field(map->header + HEADER_TILE_SET, JAZZ_STEM_ROOM));
    return rd_print("%s.000", stem.chars);
}

/* NULL if there are no tiles to be had. */
static const tile_sheet *load_tiles(rd_job *job, const stage *map) {
    rd_text name = tile_set_name(map);
    rd_reader in;
    const char *left_out = rd_renders(job) ? JAZZ_SHEET_NAME ", overview.png" : JAZZ_SHEET_NAME;
    if (!open_companion(job, &in, name.chars, left_out)) {
        return NULL;
    }
    const jazz_bonus_set *set = jazz_read_bonus_set(&in);
    return rd_report(&in) ? &set->sheet : NULL;
}

static uint32_t tile_at(const void *map, uint32_t x, uint32_t y) {
    return ((const stage *)map)->tile_grid[y][x] + 1U;
}

static uint32_t event_at(const void *map, uint32_t x, uint32_t y) {
    return ((const stage *)map)->event_grid[y][x];
}

static void save_map(rd_job *job, const stage *map, const tile_sheet *sheet) {
    static const map_layer layers[] = {{.name = "tiles", .cell = tile_at},
                                       {.name = "events", .hidden = true, .cell = event_at}};
    jazz_map tiled = {.width = SIDE,
                      .height = SIDE,
                      .layers = layers,
                      .layer_count = map->has_event_grid ? RD_COUNT(layers) : 1,
                      .context = map,
                      .sheet = sheet,
                      .stand_in = sheet != NULL ? sheet_tile(sheet, LAST_TILE) : NULL};
    jazz_save_map(job, &tiled);
}

typedef struct overview {
    const stage *map;
    uint8_t small_tiles[JAZZ_BANK_TILES][SMALL_SIDE * SMALL_SIDE];
} overview;

static void shrink(uint8_t *small, const uint8_t *tile) {
    for (size_t y = 0; y < JAZZ_TILE_SIDE; y += OVERVIEW_STEP) {
        for (size_t x = 0; x < JAZZ_TILE_SIDE; x += OVERVIEW_STEP) {
            *small++ = tile[y * JAZZ_TILE_SIDE + x];
        }
    }
}

static const uint8_t *overview_cell(void *context, uint32_t x, uint32_t y) {
    const overview *self = context;
    return self->small_tiles[rd_min(self->map->tile_grid[y][x], LAST_TILE)];
}

static void save_overview(rd_job *job, const stage *map, const tile_sheet *sheet) {
    overview state = {.map = map};
    for (size_t i = 0; i < JAZZ_BANK_TILES; i++) {
        shrink(state.small_tiles[i], sheet_tile(sheet, i));
    }
    grid picture = {.columns = SIDE,
                    .rows = SIDE,
                    .cell_width = SMALL_SIDE,
                    .cell_height = SMALL_SIDE,
                    .palette = sheet->palette,
                    .cell = overview_cell,
                    .context = &state};
    grid_save(job, &picture, "overview.png");
}

static void save_facts(const rd_reader *in, const stage *map) {
    static const jazz_event_field fields[] = {
        {"animation", 5}, {"type", 7}, {"sound", 13}, {NULL, 0}};
    jazz_event_table events = {
        .records = map->events, .record_size = EVENT_SIZE, .count = EVENTS, .fields = fields};
    rd_reader animations_place = rd_at(in, HEADER_SIZE);
    rd_node info = rd_facts(in->job);
    rd_put_string(info, "tileset", tile_set_name(map).chars);
    jazz_put_string(info, "music", jazz_field(map->header + HEADER_MUSIC, JAZZ_FILE_NAME_ROOM));
    rd_put_number(info, "seconds", rd_le16(map->trailer + TRAILER_SECONDS));
    rd_put_number(info, "gems", rd_le16(map->trailer + TRAILER_GEMS));
    rd_put_number(info, "start_x", rd_le16(map->trailer + TRAILER_START_X));
    rd_put_number(info, "start_y", rd_le16(map->trailer + TRAILER_START_Y));
    jazz_put_sounds(info, map->trailer, SOUNDS);
    jazz_put_events(info, &events);
    jazz_put_animations(info, &animations_place, map->animations, map->animation_labels,
                        ANIMATIONS);
    rd_save_facts(info, "info.json");
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    stage *map = rd_allocate(job, sizeof *map);
    if (map == NULL) {
        return;
    }
    read_stage(&in, map);
    if (!map->has_tile_grid) {
        return;
    }
    rd_extent(job, rd_tell(&in));
    const tile_sheet *sheet = load_tiles(job, map);
    save_map(job, map, sheet);
    if (rd_ok(&in)) {
        save_facts(&in, map);
    }
    if (sheet != NULL && rd_renders(job)) {
        save_overview(job, map, sheet);
    }
}

RD_FORMAT(jazz_bonus_map_format, .id = "jazz-bonusmap",
          .description = "Jazz Jackrabbit bonus stage (BONUSMAP.nnn)",
          .recognition = "packed blocks of 65,535 and 256 bytes at offset 2694",
          .artifacts = "level.tmj, info.json; with its tile set, tiles.png and overview.png",
          .memory = 256 * RD_KIB, .probe = probe, .decode = decode);
