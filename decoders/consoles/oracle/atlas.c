#include "oracle/atlas.h"

#include "oracle/draw.h"
#include "shared/grid.h"

enum { GROUP_SIDE = 16, FIRST_LARGE_GROUP = 4 };

static const char *const season_names[] = {"spring", "summer", "autumn", "winter"};

/* A room's place in a map. */
typedef struct slot {
    bool is_filled;
    oracle_room room;
    const oracle_tileset *tileset; /* NULL if it cannot be drawn */
} slot;

/* A metatile as it was last drawn. */
typedef struct stamp {
    const oracle_tileset *tileset;
    rd_color pixels[ORACLE_METATILE_PIXELS];
} stamp;

struct oracle_atlas {
    const oracle_cartridge *rom;
    bool was_loaded[ORACLE_TILESET_COUNT];
    const oracle_tileset *tilesets[ORACLE_TILESET_COUNT][ORACLE_SEASON_COUNT];
    stamp stamps[ORACLE_METATILES];

    /* The map in hand. */
    uint32_t side; /* in rooms */
    oracle_shape shape;
    slot slots[ORACLE_GROUP_ROOMS];
    rd_text sheet_paths[ORACLE_TILESET_COUNT]; /* empty for those that it does not use */
    bool has_rooms, has_pixels;
};

oracle_atlas *oracle_open_atlas(const oracle_cartridge *rom) {
    oracle_atlas *atlas = rd_allocate(rom->image.job, sizeof *atlas);
    if (atlas != NULL) {
        atlas->rom = rom;
    }
    return atlas;
}

/* ---- Sheets --------------------------------------------------------------------------------- */

static rd_text sheet_path(const char *prefix, const oracle_recipe *recipe) {
    if (recipe->is_seasonal) {
        return rd_print("%stilesets/%02x-%s.png", prefix, recipe->number,
                        season_names[recipe->season]);
    }
    return rd_print("%stilesets/%02x.png", prefix, recipe->number);
}

static void load_sheet(oracle_atlas *atlas, const oracle_recipe *recipe) {
    rd_job *job = atlas->rom->image.job;
    oracle_tileset *tileset = rd_allocate(job, sizeof *tileset);
    if (tileset != NULL && oracle_load_tileset(atlas->rom, recipe, tileset)) {
        rd_text path = sheet_path("", recipe);
        oracle_save_sheet(job, tileset, path.chars);
        atlas->tilesets[recipe->number][recipe->season] = tileset;
    }
}

/* A tileset's first use writes its sheets, for all of its seasons. */
static const oracle_tileset *use_tileset(oracle_atlas *atlas, const oracle_recipe *wanted) {
    if (!atlas->was_loaded[wanted->number]) {
        atlas->was_loaded[wanted->number] = true;
        unsigned seasons = wanted->is_seasonal ? ORACLE_SEASON_COUNT : 1;
        for (unsigned season = 0; season < seasons; season++) {
            oracle_recipe recipe;
            if (oracle_find_recipe(atlas->rom, wanted->number, (oracle_season)season, &recipe)) {
                load_sheet(atlas, &recipe);
            }
        }
    }
    if (atlas->sheet_paths[wanted->number].length == 0) {
        atlas->sheet_paths[wanted->number] = sheet_path("../", wanted);
    }
    return atlas->tilesets[wanted->number][wanted->season];
}

/* ---- Stitching ------------------------------------------------------------------------------ */

static void begin_map(oracle_atlas *atlas, unsigned group, uint32_t side) {
    atlas->side = side;
    atlas->shape = group < FIRST_LARGE_GROUP ? ORACLE_SMALL_ROOM : ORACLE_LARGE_ROOM;
    atlas->has_rooms = false;
    atlas->has_pixels = false;
    memset(atlas->slots, 0, sizeof atlas->slots);
    memset(atlas->sheet_paths, 0, sizeof atlas->sheet_paths);
}

static void place_room(oracle_atlas *atlas, size_t position, unsigned id, oracle_season season) {
    slot *place = &atlas->slots[position];
    place->is_filled = oracle_find_room(atlas->rom, id, season, &place->room);
    if (place->is_filled) {
        place->tileset = use_tileset(atlas, &place->room.recipe);
        atlas->has_rooms = true;
        atlas->has_pixels = atlas->has_pixels || place->tileset != NULL;
    }
}

/* NULL where the map has nothing. A room of the other size keeps to its slot's top left. */
static const slot *look_at(const oracle_atlas *atlas, uint32_t x, uint32_t y, uint8_t *metatile) {
    const oracle_shape *shape = &atlas->shape;
    const slot *place = &atlas->slots[y / shape->height * atlas->side + x / shape->width];
    const oracle_layout *layout = &place->room.layout;
    x %= shape->width;
    y %= shape->height;
    if (!place->is_filled || x >= layout->shape.width || y >= layout->shape.height) {
        return NULL;
    }
    *metatile = oracle_layout_at(layout, x, y);
    return place;
}

static uint32_t first_id(unsigned tileset) {
    return tileset * ORACLE_METATILES + 1;
}

static uint32_t map_cell(const void *atlas, uint32_t x, uint32_t y) {
    uint8_t metatile = 0;
    const slot *place = look_at(atlas, x, y, &metatile);
    return place != NULL ? first_id(place->room.recipe.number) + metatile : 0;
}

static void save_tiled_map(const oracle_atlas *atlas, const char *stem) {
    rd_job *job = atlas->rom->image.job;
    rd_tileset sheets[ORACLE_TILESET_COUNT];
    rd_map map = {.width = atlas->side * atlas->shape.width,
                  .height = atlas->side * atlas->shape.height,
                  .tile_width = ORACLE_METATILE_SIDE,
                  .tile_height = ORACLE_METATILE_SIDE,
                  .tilesets = sheets};
    for (unsigned number = 0; number < ORACLE_TILESET_COUNT; number++) {
        const rd_text *path = &atlas->sheet_paths[number];
        if (path->length > 0) {
            sheets[map.tileset_count++] = oracle_sheet_tileset(path->chars, first_id(number));
        }
    }
    rd_begin_map(job, map, "%s.tmj", stem);
    map_write_layers(job, &map, &(map_layer){.name = "tiles", .cell = map_cell}, 1, atlas);
    rd_end(job);
}

/* Neighbouring rooms mostly share a tileset, so few metatiles are drawn afresh. */
static const uint8_t *picture_cell(void *context, uint32_t x, uint32_t y) {
    oracle_atlas *atlas = context;
    uint8_t metatile = 0;
    const slot *place = look_at(atlas, x, y, &metatile);
    if (place == NULL || place->tileset == NULL) {
        return NULL;
    }
    stamp *drawn = &atlas->stamps[metatile];
    if (drawn->tileset != place->tileset) {
        uint8_t indices[ORACLE_METATILE_PIXELS];
        oracle_draw_metatile(place->tileset, metatile, indices);
        for (size_t i = 0; i < ORACLE_METATILE_PIXELS; i++) {
            drawn->pixels[i] = place->tileset->colors[indices[i]];
        }
        drawn->tileset = place->tileset;
    }
    return (const uint8_t *)drawn->pixels;
}

/* In RGBA, as the tilesets of one map can have more than 256 colours between them. */
static void save_picture(oracle_atlas *atlas, const char *stem) {
    grid picture = {.columns = atlas->side * atlas->shape.width,
                    .rows = atlas->side * atlas->shape.height,
                    .cell_width = ORACLE_METATILE_SIDE,
                    .cell_height = ORACLE_METATILE_SIDE,
                    .cell = picture_cell,
                    .context = atlas};
    rd_text name = rd_print("%s.png", stem);
    grid_save(atlas->rom->image.job, &picture, name.chars);
}

static void end_map(oracle_atlas *atlas, const char *stem) {
    if (atlas->has_rooms) {
        save_tiled_map(atlas, stem);
    }
    if (atlas->has_pixels && rd_renders(atlas->rom->image.job)) {
        save_picture(atlas, stem);
    }
}

void oracle_save_group(oracle_atlas *atlas, unsigned group) {
    bool has_seasons = atlas->rom->game == ORACLE_SEASONS && group == 0;
    for (unsigned season = 0; season < (has_seasons ? ORACLE_SEASON_COUNT : 1); season++) {
        begin_map(atlas, group, GROUP_SIDE);
        for (unsigned number = 0; number < ORACLE_GROUP_ROOMS; number++) {
            place_room(atlas, number, group * ORACLE_GROUP_ROOMS + number, (oracle_season)season);
        }
        rd_text stem = has_seasons ? rd_print("maps/group%u-%s", group, season_names[season])
                                   : rd_print("maps/group%u", group);
        end_map(atlas, stem.chars);
    }
}

void oracle_save_floor(oracle_atlas *atlas, unsigned group, const uint8_t rooms[ORACLE_FLOOR_ROOMS],
                       const char *stem) {
    bool is_empty = true;
    begin_map(atlas, group, ORACLE_FLOOR_SIDE);
    for (size_t position = 0; position < ORACLE_FLOOR_ROOMS; position++) {
        if (rooms[position] != 0) {
            is_empty = false;
            place_room(atlas, position, group * ORACLE_GROUP_ROOMS + rooms[position],
                       ORACLE_SPRING);
        }
    }
    if (is_empty) { /* which is no damage, so it gets its files like any other floor */
        atlas->has_rooms = true;
        atlas->has_pixels = true;
    }
    end_map(atlas, stem);
}
