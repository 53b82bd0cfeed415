/* GAMEMAPS and MAPTEMP: the levels of Keen 4 to 6, Keen Dreams, Catacomb and Wolfenstein. */
#include "keen/graph/layout.h"
#include "keen/maps/level.h"
#include "keen/wolf/pages.h"
#include "keen/wolf/palette.h"
#include "shared/ega.h"
#include "shared/part.h"
#include "shared/text.h"

#define SIGNATURE "TED5v1.0"
#define ART_NAMES "tiles.png and the pictures of levels"

enum { BACKGROUND, FOREGROUND, INFO, SHEETS = 2, IDS_A_PLANE = 65536 };

typedef struct map_file {
    keen_map_head head;
    keen_level level;
    rd_palette palette;
    tile_sheet sheets[SHEETS]; /* for the first two planes; without tiles if there are none */
    rd_tileset tilesets[SHEETS];
    uint32_t tileset_count;
    uint8_t cell[KEEN_TILE_PIXELS];
} map_file;

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

static bool open_graphics(rd_job *job, rd_reader *file) {
    return keen_open_sibling(job, file, "EGAGRAPH") ||
           (rd_name_matches(rd_name(job), "KDREAMS.*") &&
            rd_find(job, file, (rd_search){.name = "KDREAMS.EGA", .flags = RD_BESIDE}));
}

static void load_ega_tiles(map_file *maps, const rd_reader *file) {
    keen_layout layout;
    if (keen_read_layout(&layout, file, &file->job->options[KEEN_EXE_AFTER_PALETTE], ART_NAMES)) {
        maps->palette = ega_palette();
        maps->sheets[BACKGROUND] = keen_load_tiles(&layout, false, &maps->palette);
        maps->sheets[FOREGROUND] = keen_load_tiles(&layout, true, &maps->palette);
    }
}

static void load_walls(map_file *maps, const rd_reader *file) {
    rd_palette opaque;
    wolf_choose_palette(file->job, &opaque);
    maps->palette = palette_keyed(&opaque, WOLF_CLEAR);
    maps->sheets[BACKGROUND] = wolf_load_wall_tiles(file, &maps->palette);
}

static void load_tiles(rd_job *job, map_file *maps) {
    const keen_game *game = keen_game_of(rd_name(job));
    rd_reader file;
    if (open_graphics(job, &file)) {
        load_ega_tiles(maps, &file);
    } else if (keen_open_sibling(job, &file, "VSWAP")) {
        load_walls(maps, &file);
    } else if (rd_name_matches(rd_name(job), "KDREAMS.*")) {
        rd_missing(job, "KDREAMS.EGA", ART_NAMES);
    } else {
        rd_text name = keen_sibling_name(job, game != NULL && game->is_vga ? "VSWAP" : "EGAGRAPH");
        rd_missing(job, name.chars, ART_NAMES);
    }
}

static void save_sheets(rd_job *job, map_file *maps) {
    static const char *const images[SHEETS] = {"../tiles.png", "../tiles-masked.png"};
    for (uint32_t plane = 0; plane < SHEETS; plane++) {
        if (maps->sheets[plane].count > 0) {
            sheet_save(job, &maps->sheets[plane], images[plane] + rd_length("../"));
            rd_tileset *tileset = &maps->tilesets[maps->tileset_count++];
            *tileset = sheet_tileset(&maps->sheets[plane], images[plane]);
            tileset->first_id += plane * IDS_A_PLANE;
        }
    }
}

static uint32_t value_at(const keen_level *level, size_t plane, uint32_t x, uint32_t y) {
    return level->has_plane[plane] ? level->planes[plane][y * level->width + x] : 0;
}

/* In the upper planes, 0 is nothing. */
static uint32_t cell_at(const keen_level *level, uint32_t plane, uint32_t x, uint32_t y) {
    uint32_t value = value_at(level, plane, x, y);
    return plane == BACKGROUND || value != 0 ? plane * IDS_A_PLANE + value + 1 : 0;
}

static uint32_t background_cell(const void *level, uint32_t x, uint32_t y) {
    return cell_at(level, BACKGROUND, x, y);
}

static uint32_t foreground_cell(const void *level, uint32_t x, uint32_t y) {
    return cell_at(level, FOREGROUND, x, y);
}

static uint32_t info_cell(const void *level, uint32_t x, uint32_t y) {
    return cell_at(level, INFO, x, y);
}

static void save_map(rd_job *job, const map_file *maps, uint32_t slot) {
    const map_layer layers[TED5_PLANES] = {
        {.name = "plane0", .cell = background_cell},
        {.name = "plane1", .cell = foreground_cell, .hidden = maps->sheets[FOREGROUND].count == 0},
        {.name = "plane2", .cell = info_cell, .hidden = true}};
    rd_map shape = {.width = maps->level.width,
                    .height = maps->level.height,
                    .tile_width = KEEN_TILE_SIDE,
                    .tile_height = KEEN_TILE_SIDE,
                    .tileset_count = maps->tileset_count,
                    .tilesets = maps->tilesets};
    rd_begin_map(job, shape, "levels/%02u.tmj", slot);
    for (size_t plane = 0; plane < TED5_PLANES; plane++) {
        if (maps->level.has_plane[plane]) {
            map_write_layers(job, &shape, &layers[plane], 1, &maps->level);
        }
    }
    rd_end(job);
}

static const uint8_t *picture_cell(void *context, uint32_t x, uint32_t y) {
    map_file *maps = context;
    uint32_t upper = value_at(&maps->level, FOREGROUND, x, y);
    const uint8_t *back =
        sheet_tile(&maps->sheets[BACKGROUND], value_at(&maps->level, BACKGROUND, x, y));
    const uint8_t *front = upper != 0 ? sheet_tile(&maps->sheets[FOREGROUND], upper) : NULL;
    if (front == NULL || back == NULL) {
        return front != NULL ? front : back;
    }
    for (size_t i = 0; i < KEEN_TILE_PIXELS; i++) {
        uint8_t behind = back[i]; /* read either way, so that the loop has no branch */
        maps->cell[i] = front[i] != EGA_CLEAR ? front[i] : behind;
    }
    return maps->cell;
}

static void save_level(rd_job *job, map_file *maps, uint32_t slot, rd_node facts) {
    const keen_level *level = &maps->level;
    rd_put_number(facts, "number", slot);
    put_text_field(facts, "name", level->name, TED5_NAME_SIZE);
    rd_put_number(facts, "width", level->width);
    rd_put_number(facts, "height", level->height);
    save_map(job, maps, slot);
    if (maps->sheets[BACKGROUND].count > 0 && rd_renders(job)) {
        rd_text name = rd_print("levels/%02u.png", slot);
        grid picture =
            sheet_grid(&maps->sheets[BACKGROUND], level->width, level->height, picture_cell, maps);
        grid_save(job, &picture, name.chars);
    }
    rd_extent(job, level->end);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    map_file *maps = rd_allocate(job, sizeof *maps);
    const rd_value *exe = &job->options[KEEN_EXE_AFTER_PALETTE];
    if (maps == NULL || !keen_find_map_head(job, exe, &maps->head, &maps->level)) {
        return;
    }
    load_tiles(job, maps);
    if (!rd_ok(&in)) {
        return;
    }
    save_sheets(job, maps);
    rd_node info = rd_facts(job);
    rd_put_string(info, "compression", maps->level.compression);
    rd_node levels = rd_put_list(info, "levels");
    rd_fault fault;
    rd_reader attempt = rd_attempt(&in, &fault);
    for (uint32_t slot = 0; slot < TED5_SLOTS; slot++) {
        if (!keen_has_level(&maps->head, slot)) {
            continue;
        }
        keen_read_level(&attempt, &maps->head, slot, &maps->level);
        if (part_settle(&attempt, "level %u", slot)) {
            save_level(job, maps, slot, rd_put_record(levels, NULL));
        }
    }
    rd_save_facts(info, "info.json");
}

RD_FORMAT(keen_maps_format, .id = "ted5-maps",
          .description = "Commander Keen, Catacomb and Wolfenstein levels (GAMEMAPS, MAPTEMP)",
          .recognition = "the signature " SIGNATURE,
          .artifacts = "levels/NN.tmj, info.json; with EGAGRAPH or VSWAP beside it, levels/NN.png, "
                       "tiles.png and for EGAGRAPH tiles-masked.png",
          RD_OPTIONS(keen_palette_options), .memory = KEEN_MEMORY, .probe = probe,
          .decode = decode);
