/* jazz-level: LEVELn.nnn as a map, as a picture drawn with its tile set, and as facts. */
#include "jazz/block.h"
#include "jazz/level_file.h"
#include "jazz/map.h"
#include "shared/companion.h"

enum { DARK_COLOR = 31 };

static rd_grade probe(const rd_glimpse *file) {
    size_t offset = JAZZ_LEVEL_HEADER_SIZE;
    if (!rd_head_has(file, 0, RD_LITERAL(JAZZ_LEVEL_SIGNATURE))) {
        return RD_NO;
    }
    if (jazz_head_has_block(file, &offset,
                            sizeof(jazz_cell) * JAZZ_LEVEL_WIDTH * JAZZ_LEVEL_HEIGHT)) {
        return RD_BY_MAGIC;
    }
    return rd_name_matches(file->name, "LEVEL?.###") ? RD_BY_NAME : RD_NO;
}

/* NULL if there are no tiles to be had. */
static const tile_sheet *load_tiles(rd_job *job, const jazz_level *level) {
    rd_reader in;
    const char *left_out = rd_renders(job) ? JAZZ_SHEET_NAME ", level.png" : JAZZ_SHEET_NAME;
    if (!open_companion(job, &in, level->tile_set_name.chars, left_out)) {
        return NULL;
    }
    const jazz_tile_set *set = jazz_read_tile_set(&in);
    rd_report(&in);
    return set != NULL && set->sheet.count > 0 ? &set->sheet : NULL;
}

/* ---- The map -------------------------------------------------------------------------------- */

static uint32_t tile_at(const void *level, uint32_t x, uint32_t y) {
    return ((const jazz_level *)level)->columns[x][y].tile + 1U;
}

static uint32_t event_at(const void *level, uint32_t x, uint32_t y) {
    return ((const jazz_level *)level)->columns[x][y].event & (JAZZ_DARK - 1U);
}

static uint32_t dark_at(const void *level, uint32_t x, uint32_t y) {
    return (((const jazz_level *)level)->columns[x][y].event & JAZZ_DARK) != 0;
}

static void save_map(rd_job *job, const jazz_level *level, const tile_sheet *sheet) {
    static const map_layer layers[] = {{.name = "tiles", .cell = tile_at},
                                       {.name = "events", .hidden = true, .cell = event_at},
                                       {.name = "dark", .hidden = true, .cell = dark_at}};
    jazz_map map = {.width = JAZZ_LEVEL_WIDTH,
                    .height = JAZZ_LEVEL_HEIGHT,
                    .layers = layers,
                    .layer_count = RD_COUNT(layers),
                    .context = level,
                    .sheet = sheet};
    jazz_save_map(job, &map);
}

/* ---- The picture ---------------------------------------------------------------------------- */

typedef struct painter {
    const jazz_level *level;
    const tile_sheet *sheet;
    uint8_t darkened[JAZZ_TILE_BYTES];
} painter;

/* A dark cell shows a plain colour behind its tile, in place of the sky. */
static void darken(uint8_t *restrict darkened, const uint8_t *restrict tile) {
    for (size_t i = 0; i < JAZZ_TILE_BYTES; i++) {
        darkened[i] = tile[i] == JAZZ_TILE_KEY ? DARK_COLOR : tile[i];
    }
}

static const uint8_t *paint_cell(void *context, uint32_t x, uint32_t y) {
    painter *self = context;
    const uint8_t *tile = sheet_tile(self->sheet, self->level->columns[x][y].tile);
    if (!dark_at(self->level, x, y)) {
        return tile;
    }
    if (tile == NULL) {
        return memset(self->darkened, DARK_COLOR, sizeof self->darkened);
    }
    darken(self->darkened, tile);
    return self->darkened;
}

static void save_picture(rd_job *job, const jazz_level *level, const tile_sheet *sheet) {
    painter state = {.level = level, .sheet = sheet};
    grid picture = sheet_grid(sheet, JAZZ_LEVEL_WIDTH, JAZZ_LEVEL_HEIGHT, paint_cell, &state);
    grid_save(job, &picture, "level.png");
}

/* ---- The collision masks -------------------------------------------------------------------- */

static void save_masks(rd_job *job, const jazz_level *level) {
    static const rd_palette clear_and_solid = {2, {{0, 0, 0, 255}, {255, 255, 255, 255}}};
    uint8_t pixels[sizeof level->masks * JAZZ_MASK_SIDE];
    const uint8_t *rows = (const uint8_t *)level->masks;
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = rows[i / JAZZ_MASK_SIDE] >> i % JAZZ_MASK_SIDE & 1;
    }
    tile_sheet sheet = {.pixels = pixels,
                        .count = JAZZ_MASKS,
                        .tile_width = JAZZ_MASK_SIDE,
                        .tile_height = JAZZ_MASK_SIDE,
                        .columns = JAZZ_SHEET_COLUMNS,
                        .palette = &clear_and_solid,
                        .aspect = ASPECT_320X200};
    sheet_save(job, &sheet, "masks.png");
}

/* The tile set is named in the file's last bytes, so a damaged level goes without. */
static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    const jazz_level *level = jazz_read_level(&in);
    if (level == NULL || !level->has_grid) {
        return;
    }
    rd_extent(job, rd_tell(&in));
    const tile_sheet *sheet = rd_ok(&in) ? load_tiles(job, level) : NULL;
    save_map(job, level, sheet);
    if (level->has_masks) {
        save_masks(job, level);
    }
    if (rd_ok(&in)) {
        jazz_save_level_facts(job, level);
    }
    if (sheet != NULL && rd_renders(job)) {
        save_picture(job, level, sheet);
    }
}

RD_FORMAT(jazz_level_format, .id = "jazz-level",
          .description = "Jazz Jackrabbit level (LEVELn.nnn)",
          .recognition = "\"DD\" 1A, and a packed grid of 32,768 bytes at offset 39",
          .artifacts = "level.tmj, masks.png, info.json; with BLOCKS.nnn, tiles.png and level.png",
          .memory = 640 * RD_KIB, .probe = probe, .decode = decode);
