#include "jill/tileset.h"

#include "jill/graphics.h"
#include "jill/table.h"
#include "shared/companion.h"
#include "shared/padding.h"
#include "shared/tile_level.h"

/* Where the tile of each code is kept. */
typedef struct tile_index {
    bool is_set_used[JILL_TABLE_SETS];
    struct {
        bool is_listed;
        uint8_t set, tile;
    } codes[JILL_CODES];
} tile_index;

static rd_text graphics_name(jill_game game, char episode) {
    return rd_print(game == JILL_GAME_JILL ? "JILL%c.SHA" : "GRAPHICS.XR%c", episode);
}

static rd_text table_name(jill_game game, char episode) {
    return game == JILL_GAME_JILL ? rd_print("JILL.DMA") : rd_print("TILES.XR%c", episode);
}

/* Demos and TEMP do not name their episode, and take the first that lies beside them. */
static char find_episode(rd_job *job, jill_game game) {
    const char *name = rd_name(job);
    if (rd_name_matches(name, "*.JN#") || rd_name_matches(name, "*.XR#")) {
        return rd_extension(name)[2];
    }
    if (rd_name_matches(name, "JN#SAVE*")) {
        return name[2];
    }
    for (const char *episode = "123456789"; *episode != '\0'; episode++) {
        rd_reader unused;
        if (rd_companion(job, &unused, "%s", graphics_name(game, *episode).chars)) {
            return *episode;
        }
    }
    return '1';
}

static void read_index(rd_reader *table, tile_index *index) {
    uint64_t end = unpadded_size(table);
    jill_entry entry;
    /* Asking for a first entry in any case makes an empty table damage. */
    while (jill_read_entry(table, &entry)) {
        if (entry.code < JILL_CODES) {
            index->is_set_used[entry.set] = true;
            index->codes[entry.code].is_listed = true;
            index->codes[entry.code].set = entry.set;
            index->codes[entry.code].tile = entry.tile;
        }
        if (rd_tell(table) >= end) {
            return;
        }
    }
}

/* Jill's episodes share one table, so it lists tiles that an episode's graphics lack. */
static void draw_set(const jill_set *set, const tile_index *index, jill_tileset *tiles) {
    for (size_t code = 0; code < JILL_CODES; code++) {
        unsigned tile = index->codes[code].tile;
        if (index->codes[code].set == set->number && index->codes[code].is_listed &&
            tile < set->tile_count) {
            jill_draw_tile(set, tile, tiles->pixels[code], JILL_TILE_SIDE, JILL_TILE_SIDE);
        }
    }
}

static const jill_tileset *draw_tileset(const jill_graphics *graphics, const tile_index *index) {
    jill_tileset *tiles = rd_allocate(graphics->file.job, sizeof *tiles);
    if (tiles == NULL) {
        return NULL;
    }
    jill_choose_palette(graphics, &tiles->palette);
    for (unsigned number = 0; number < JILL_TABLE_SETS; number++) {
        jill_set set;
        if (index->is_set_used[number] && jill_read_set(graphics, number, &set)) {
            draw_set(&set, index, tiles);
        }
    }
    return tiles;
}

const jill_tileset *jill_load_tileset(rd_job *job, jill_game game) {
    char episode = find_episode(job, game);
    rd_reader table;
    rd_reader file;
    bool has_table =
        open_companion(job, &table, table_name(game, episode).chars, TILE_LEVEL_PICTURES);
    if (!open_companion(job, &file, graphics_name(game, episode).chars, TILE_LEVEL_PICTURES) ||
        !has_table) {
        return NULL;
    }
    tile_index index = {0};
    read_index(&table, &index);
    rd_report(&table);
    jill_graphics graphics;
    jill_open_graphics(&graphics, file);
    return rd_report(&file) ? draw_tileset(&graphics, &index) : NULL;
}
