/* TMF, a map. Assumed: it has no header, goes row by row, and numbers tiles from 0. Its width is
 * not stored, and the documents' "8 bytes" for an entry may be a slip for 8 bits. */
#include "shared/names.h"
#include "shared/palette_option.h"
#include "xge/size.h"
#include "xge/tiles.h"

enum {
    NARROW_ENTRY = 1,
    WIDE_ENTRY = 8, /* assumed: a 32-bit tile number, and four bytes that do not matter */
    ENTRIES_MAX = 4 * 1024 * 1024,
    DRAWN_SIDE_MAX = 16384, /* in tiles */
};

typedef struct tile_map {
    uint16_t *numbers;
    uint32_t count, entry_size;
    uint32_t width, height;
    const tile_sheet *sheet; /* NULL without a TBF */
} tile_map;

enum { OPTION_PALETTE, OPTION_WIDTH, OPTION_ENTRY_SIZE };

static const rd_option options[] = {
    [OPTION_PALETTE] = PALETTE_OPTION,
    [OPTION_WIDTH] = {.name = "width",
                      .description = "in tiles; the default makes the map as square as it can be",
                      .type = RD_NUMBER,
                      .min = 1,
                      .max = ENTRIES_MAX},
    [OPTION_ENTRY_SIZE] = {.name = "entry_size",
                           .description = "bytes for each tile; the default is 8 if the file can "
                                          "be read so",
                           .type = RD_CHOICE,
                           .choices = "1|8"},
};

static const uint32_t entry_size_choices[] = {NARROW_ENTRY, WIDE_ENTRY};

/* The number of 8-byte entries, or 0 unless all of the file is such entries with likely numbers. */
static uint64_t count_wide_entries(const rd_reader *file) {
    rd_reader in = *file;
    uint64_t count = 0;
    while (rd_left(&in) >= WIDE_ENTRY && count <= ENTRIES_MAX) {
        const uint8_t *entry = rd_borrow(&in, WIDE_ENTRY);
        if (entry == NULL || rd_le32(entry) >= XGE_TILES_MAX) {
            break;
        }
        count++;
    }
    return count > ENTRIES_MAX || xge_ends_at(file, count * WIDE_ENTRY) ? count : 0;
}

static bool open_tile_file(rd_job *job, rd_reader *in) {
    return rd_companion(job, in, "%s", name_with_extension(job, "TBF").chars);
}

static rd_grade probe(const rd_glimpse *file) {
    return file->size > 0 && name_ends_with(file->name, ".TMF") ? RD_BY_NAME : RD_NO;
}

static bool confirm(rd_job *job) {
    rd_reader file = rd_input(job);
    rd_reader tiles;
    return count_wide_entries(&file) > 0 || open_tile_file(job, &tiles);
}

static bool choose_entry_size(const rd_reader *file, tile_map *map) {
    const rd_value *chosen = &file->job->options[OPTION_ENTRY_SIZE];
    uint64_t wide_count = count_wide_entries(file);
    map->entry_size = entry_size_choices[chosen->given ? chosen->number : wide_count > 0];
    uint64_t count = map->entry_size == WIDE_ENTRY ? wide_count : rd_size(file);
    if (count == 0) {
        return rd_fail(file, RD_BAD_OPTION,
                       "entry_size=8 does not fit: the file is not made of 8-byte entries with "
                       "tile numbers below %d",
                       XGE_TILES_MAX);
    }
    if (count > ENTRIES_MAX) {
        return rd_fail(file, RD_LIMIT, "it has more than %d entries", ENTRIES_MAX);
    }
    map->count = (uint32_t)count;
    return true;
}

/* The smallest divisor that leaves the map no higher than it is wide. */
static uint32_t guess_width(uint32_t count) {
    uint32_t width = count;
    for (uint32_t height = 2; height * height <= count; height++) {
        width = count % height == 0 ? count / height : width;
    }
    return width;
}

static bool choose_width(const rd_reader *file, tile_map *map) {
    const rd_value *chosen = &file->job->options[OPTION_WIDTH];
    map->width = chosen->given ? (uint32_t)chosen->number : guess_width(map->count);
    map->height = map->count / map->width;
    return map->count % map->width == 0 ||
           rd_fail(file, RD_BAD_OPTION, "width=%u does not divide the map's %u entries", map->width,
                   map->count);
}

static bool read_numbers(rd_reader in, tile_map *map) {
    map->numbers = rd_allocate(in.job, map->count * sizeof *map->numbers);
    for (uint32_t i = 0; i < map->count; i++) {
        const uint8_t *entry = rd_borrow(&in, map->entry_size);
        if (entry == NULL) {
            return false;
        }
        map->numbers[i] = map->entry_size == WIDE_ENTRY ? rd_le16(entry) : *entry;
    }
    return true;
}

static const tile_sheet *find_sheet(rd_job *job, xge_tiles *tiles) {
    rd_reader in;
    if (!open_tile_file(job, &in) || rd_size(&in) < XGE_TILE_SIZE) {
        rd_missing(job, name_with_extension(job, "TBF").chars, "tiles.png and map.png");
        return NULL;
    }
    xge_load_tiles(&in, tiles);
    return rd_report(&in) ? &tiles->sheet : NULL;
}

static void check_numbers(const rd_reader *file, const tile_map *map) {
    for (uint32_t i = 0; i < map->count; i++) {
        if (map->numbers[i] >= map->sheet->count) {
            rd_reader entry = rd_at(file, (uint64_t)i * map->entry_size);
            rd_damage(&entry, RD_CORRUPT, "the map uses tile %u, but its tile file ends at tile %u",
                      map->numbers[i], map->sheet->count - 1);
            return;
        }
    }
}

static uint32_t map_cell(const void *context, uint32_t x, uint32_t y) {
    const tile_map *map = context;
    return map->numbers[y * map->width + x] + 1U;
}

static void save_map(rd_job *job, const tile_map *map) {
    static const map_layer background = {.name = "background", .cell = map_cell};
    rd_map shape = {.width = map->width,
                    .height = map->height,
                    .tile_width = XGE_TILE_WIDTH,
                    .tile_height = XGE_TILE_HEIGHT};
    rd_tileset tileset;
    if (map->sheet != NULL) {
        tileset = sheet_tileset(map->sheet, XGE_SHEET_NAME);
        shape.tilesets = &tileset;
        shape.tileset_count = 1;
    }
    rd_begin_map(job, shape, "map.tmj");
    map_write_layers(job, &shape, &background, 1, map);
    rd_end(job);
}

static void save_info(rd_job *job, const tile_map *map) {
    rd_node info = rd_facts(job);
    rd_put_number(info, "width", map->width);
    rd_put_number(info, "height", map->height);
    rd_put_number(info, "entry_size", map->entry_size);
    rd_put_bool(info, "width_guessed", !job->options[OPTION_WIDTH].given);
    rd_save_facts(info, "info.json");
}

static const uint8_t *picture_cell(void *context, uint32_t x, uint32_t y) {
    const tile_map *map = context;
    return sheet_tile(map->sheet, map->numbers[y * map->width + x]);
}

static void save_picture(const rd_reader *file, tile_map *map) {
    if (rd_max(map->width, map->height) > DRAWN_SIDE_MAX) {
        rd_damage(file, RD_LIMIT, "a map of %u by %u tiles is not drawn: a side may have %d",
                  map->width, map->height, DRAWN_SIDE_MAX);
        return;
    }
    grid picture = sheet_grid(map->sheet, map->width, map->height, picture_cell, map);
    grid_save(file->job, &picture, "map.png");
}

static void decode(rd_job *job) {
    rd_reader file = rd_input(job);
    tile_map map = {0};
    if (!rd_need(&file, 1) || !choose_entry_size(&file, &map) || !choose_width(&file, &map) ||
        !read_numbers(file, &map)) {
        return;
    }
    xge_tiles tiles;
    map.sheet = find_sheet(job, &tiles);
    save_map(job, &map);
    save_info(job, &map);
    if (map.sheet == NULL) {
        return;
    }
    check_numbers(&file, &map);
    sheet_save(job, map.sheet, XGE_SHEET_NAME);
    if (rd_renders(job)) {
        save_picture(&file, &map);
    }
}

RD_FORMAT(xge_tmf_format, .id = "xge-tmf", .flags = RD_EXPERIMENTAL,
          .description = "XGE (386Power) tile map",
          .recognition = "the extension .TMF, and either 8-byte entries or NAME.TBF beside it",
          .artifacts = "map.tmj, info.json; with NAME.TBF also tiles.png and map.png",
          RD_OPTIONS(options),
          .memory = ENTRIES_MAX * sizeof(uint16_t) + XGE_TILES_MEMORY +
                    DRAWN_SIDE_MAX * XGE_TILE_SIZE,
          .probe = probe, .confirm = confirm, .decode = decode);
