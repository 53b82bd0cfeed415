/* WORLDALn.DNn: one grid, in which each cell is either a tile or an actor. */
#include "duke1/actors.h"
#include "duke1/graphics.h"
#include "shared/companion.h"
#include "shared/names.h"
#include "shared/padding.h"
#include "shared/tile_level.h"

enum {
    WIDTH = 128,
    HEIGHT = 90,
    CELLS = WIDTH * HEIGHT,
    FILE_SIZE = 2 * CELLS,
    TILE_STEP = 32, /* a tile's cell is its address in a plane of video memory */
    FIRST_ACTOR = 0x3000,
    ACTORS_END = 0x3100,
    LOST = UINT16_MAX, /* stands for a damaged cell, and is neither tile nor actor */
    TILES = FIRST_ACTOR / TILE_STEP,
    TILES_PER_FILE = 48, /* the game loads no more, although each file has 50 */
    BACKDROP_TILES = 2,  /* the first tiles are windows on the backdrops */
    SHEET_COLUMNS = 24
};

typedef struct level {
    uint16_t cells[CELLS];
    uint8_t tiles[TILES][DUKE1_TILE_PIXELS];
    const uint8_t *last_drawn;
} level;

static bool is_tile(unsigned cell) {
    return cell < FIRST_ACTOR && cell % TILE_STEP == 0;
}

static bool is_actor(unsigned cell) {
    return cell >= FIRST_ACTOR && cell < ACTORS_END;
}

/* The number of actors in the first cells, or -1 if one of those cells is impossible. */
static int count_actors(const uint8_t *cells, size_t count) {
    int actors = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned cell = rd_le16(cells + 2 * i);
        if (!is_tile(cell) && !is_actor(cell)) {
            return -1;
        }
        actors += is_actor(cell);
    }
    return actors;
}

static rd_grade probe(const rd_glimpse *file) {
    if (file->size == FILE_SIZE && count_actors(file->head, CELLS) > 0) {
        return RD_BY_STRUCTURE;
    }
    bool starts_well = file->head_size >= 2 * WIDTH && count_actors(file->head, WIDTH) >= 0;
    return starts_well && rd_name_matches(file->name, "WORLDAL?.*") ? RD_BY_NAME : RD_NO;
}

/* False if not one cell is there. */
static bool read_cells(rd_reader *in, uint16_t cells[CELLS]) {
    size_t held = (size_t)rd_min(rd_size(in) / 2, CELLS);
    const uint8_t *bytes = rd_borrow(in, 2 * held);
    if (bytes == NULL) {
        return false;
    }
    for (size_t i = 0; i < CELLS; i++) {
        cells[i] = i < held ? rd_le16(bytes + 2 * i) : LOST;
        if (i < held && !is_tile(cells[i]) && !is_actor(cells[i])) {
            rd_reader cell = rd_at(in, 2 * i);
            rd_damage(&cell, RD_CORRUPT, "a cell holds 0x%04X, which is neither tile nor actor",
                      cells[i]);
        }
    }
    if (rd_need(in, FILE_SIZE - 2 * held) && unpadded_size(in) > FILE_SIZE) {
        rd_fail(in, RD_CORRUPT, "more follows the %dx%d cells of a map", WIDTH, HEIGHT);
    }
    return held > 0;
}

static void read_tile_file(rd_reader *in, uint8_t *pixels) {
    duke1_header header;
    if (duke1_read_header(in, &header) && header.width * header.height != DUKE1_TILE_PIXELS) {
        rd_fail(in, RD_CORRUPT, "its tiles are %ux%u, and a map's are 16x16", header.width,
                header.height);
    }
    if (rd_ok(in)) {
        header.count = TILES_PER_FILE;
        duke1_read_tiles(in, &header, false, pixels);
    }
    rd_report(in);
}

/* False if a file is absent. The tiles that a damaged one has lost stay transparent. */
static bool load_tiles(rd_job *job, level *map) {
    static const char *const stems[TILES / TILES_PER_FILE] = {
        "BACK0", "BACK1", "BACK2", "BACK3", "SOLID0", "SOLID1", "SOLID2", "SOLID3"};
    rd_reader files[RD_COUNT(stems)];
    bool has_all = true;
    for (size_t i = 0; i < RD_COUNT(stems); i++) {
        rd_text name = name_with_stem(job, stems[i]);
        has_all &= open_companion(job, &files[i], name.chars, TILE_LEVEL_PICTURES);
    }
    if (!has_all) {
        return false;
    }
    uint8_t *pixels = (uint8_t *)map->tiles;
    memset(pixels, EGA_CLEAR, sizeof map->tiles);
    for (size_t i = 0; i < RD_COUNT(stems); i++) {
        read_tile_file(&files[i], pixels + i * TILES_PER_FILE * DUKE1_TILE_PIXELS);
    }
    memset(pixels, EGA_CLEAR, BACKDROP_TILES * DUKE1_TILE_PIXELS);
    return true;
}

static unsigned cell_at(const level *map, uint32_t x, uint32_t y) {
    return map->cells[y * WIDTH + x];
}

static uint32_t tile_cell(const void *map, uint32_t x, uint32_t y) {
    unsigned cell = cell_at(map, x, y);
    return is_tile(cell) ? cell / TILE_STEP + 1 : 0;
}

static uint32_t actor_cell(const void *map, uint32_t x, uint32_t y) {
    unsigned cell = cell_at(map, x, y);
    return is_actor(cell) ? cell - FIRST_ACTOR + 1 : 0;
}

static void add_actor(rd_job *job, unsigned kind, int32_t x, int32_t y) {
    rd_text name = duke1_actor_name(kind);
    const rd_property number = {"kind", kind};
    rd_add_object(job, (rd_object){.name = name.chars,
                                   .x = x * DUKE1_TILE_SIDE,
                                   .y = y * DUKE1_TILE_SIDE,
                                   .width = DUKE1_TILE_SIDE,
                                   .height = DUKE1_TILE_SIDE,
                                   .property_count = 1,
                                   .properties = &number});
}

static void write_object_layer(rd_job *job, const void *context) {
    const level *map = context;
    rd_layer(job, "objects", RD_LAYER_OBJECTS);
    for (int32_t i = 0; i < CELLS; i++) {
        unsigned cell = map->cells[i];
        if (is_actor(cell)) {
            add_actor(job, cell - FIRST_ACTOR, i % WIDTH, i / WIDTH);
        }
    }
}

/* Behind an actor the game draws a neighbour, chosen by its kind. Here it is always the left. */
static const uint8_t *picture_cell(void *context, uint32_t x, uint32_t y) {
    level *map = context;
    unsigned cell = cell_at(map, x, y);
    if (x == 0 || !is_actor(cell)) {
        map->last_drawn = is_tile(cell) ? map->tiles[cell / TILE_STEP] : NULL;
    }
    return map->last_drawn;
}

static void save_level(rd_job *job, level *map, bool has_tiles) {
    static const map_layer layers[] = {{.name = "tiles", .cell = tile_cell},
                                       {.name = "actors", .hidden = true, .cell = actor_cell}};
    rd_palette palette = ega_palette();
    tile_sheet sheet = {.pixels = (const uint8_t *)map->tiles,
                        .count = has_tiles ? TILES : 0,
                        .tile_width = DUKE1_TILE_SIDE,
                        .tile_height = DUKE1_TILE_SIDE,
                        .columns = SHEET_COLUMNS,
                        .palette = &palette,
                        .aspect = ASPECT_320X200,
                        .blank = EGA_CLEAR};
    tile_level_save(job, &(tile_level){.width = WIDTH,
                                       .height = HEIGHT,
                                       .tile_side = DUKE1_TILE_SIDE,
                                       .sheet = &sheet,
                                       .layers = layers,
                                       .layer_count = RD_COUNT(layers),
                                       .write_objects = write_object_layer,
                                       .picture_cell = picture_cell,
                                       .context = map});
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    level *map = rd_allocate(job, sizeof *map);
    if (map == NULL || !read_cells(&in, map->cells)) {
        return;
    }
    save_level(job, map, load_tiles(job, map));
}

RD_FORMAT(duke1_map_format, .id = "duke1-map", .description = "Duke Nukem level (WORLDALn.DNn)",
          .recognition = "23,040 bytes of cells that are all tiles or actors, with some actor; or "
                         "its usual name and one such row",
          .artifacts = "map.tmj; with BACK0 to SOLID3 beside it, tiles.png and map.png",
          .memory = sizeof(level) + WIDTH * DUKE1_TILE_PIXELS, .probe = probe, .decode = decode);
