/* LEVELnn of Keen 1 to 3: a size, and one RLEW stream of a header, the tiles and the sprites. */
#include "keen/keen1_planes.h"
#include "keen/rlew.h"
#include "shared/companion.h"
#include "shared/names.h"
#include "shared/tile_level.h"

/* The header's words. */
enum { WIDTH, HEIGHT, PLANE_COUNT, PLANE_SIZE = 7, TELLING_WORDS, HEADER_WORDS = 16 };

enum {
    RUN_TAG = 0xFEFE,
    RUN_SIZE = 6,
    STREAM_AT = 4,
    PLANES = 2,
    PLANE_ALIGNMENT = 16,
    SIZE_MOST = 2 * HEADER_WORDS + PLANES * UINT16_MAX,
    BAND_MOST = UINT16_MAX / 2 * KEEN1_TILE_SIDE * KEEN1_TILE_SIDE,
    FIRST_SPRITE_ID = 65537
};

typedef struct level {
    uint32_t width, height;
    const uint16_t *tiles, *sprites;
    tile_sheet sheet;
} level;

static bool header_agrees(const uint16_t *header, uint32_t size) {
    uint64_t used = 2 * (uint64_t)header[WIDTH] * header[HEIGHT];
    return header[PLANE_COUNT] == PLANES && used > 0 &&
           header[PLANE_SIZE] == rd_groups(used, PLANE_ALIGNMENT) * PLANE_ALIGNMENT &&
           size == 2U * HEADER_WORDS + PLANES * (uint32_t)header[PLANE_SIZE];
}

/* The header's unused words may be a run. */
static rd_grade probe(const rd_glimpse *file) {
    uint16_t header[TELLING_WORDS];
    size_t count = 0;
    for (size_t at = STREAM_AT; count < TELLING_WORDS;) {
        if (at + RUN_SIZE > file->head_size) {
            return RD_NO;
        }
        const uint8_t *next = file->head + at;
        bool is_run = rd_le16(next) == RUN_TAG;
        size_t end = (size_t)rd_min(count + (is_run ? rd_le16(next + 2) : 1), TELLING_WORDS);
        while (count < end) {
            header[count++] = rd_le16(is_run ? next + 4 : next);
        }
        at += is_run ? RUN_SIZE : 2;
    }
    return header_agrees(header, rd_le32(file->head)) ? RD_BY_STRUCTURE : RD_NO;
}

static bool read_level(rd_reader *in, level *map) {
    uint32_t size = rd_u32le(in);
    if (size < 2 * HEADER_WORDS || size > SIZE_MOST) {
        return rd_fail(in, RD_CORRUPT, "no level unpacks to %u bytes", size);
    }
    uint16_t *words = rd_allocate(in->job, size);
    if (words == NULL || !keen_read_rlew(in, RUN_TAG, words, size / 2)) {
        return false;
    }
    if (!header_agrees(words, size)) {
        return rd_fail(in, RD_CORRUPT, "its header does not fit its size");
    }
    map->width = words[WIDTH];
    map->height = words[HEIGHT];
    map->tiles = words + HEADER_WORDS;
    map->sprites = map->tiles + words[PLANE_SIZE] / 2;
    return true;
}

static bool load_tiles(rd_job *job, keen1_planes *planes, tile_sheet *sheet) {
    rd_reader head;
    rd_reader latch;
    bool has_both =
        open_companion(job, &head, name_with_stem(job, "EGAHEAD").chars, TILE_LEVEL_PICTURES);
    has_both &=
        open_companion(job, &latch, name_with_stem(job, "EGALATCH").chars, TILE_LEVEL_PICTURES);
    if (!has_both) {
        return false;
    }
    bool is_read = keen1_read_planes(planes, KEEN1_LATCH, &latch, head);
    return rd_report(&latch) && is_read && keen1_draw_tiles(planes, sheet);
}

static uint32_t tile_cell(const void *context, uint32_t x, uint32_t y) {
    const level *map = context;
    return map->tiles[y * map->width + x] + 1U;
}

static uint32_t sprite_cell(const void *context, uint32_t x, uint32_t y) {
    const level *map = context;
    uint32_t value = map->sprites[y * map->width + x];
    return value != 0 ? FIRST_SPRITE_ID + value : 0;
}

static const uint8_t *picture_cell(void *context, uint32_t x, uint32_t y) {
    const level *map = context;
    return sheet_tile(&map->sheet, map->tiles[y * map->width + x]);
}

static void save_level(rd_job *job, level *map) {
    static const map_layer layers[] = {{.name = "tiles", .cell = tile_cell},
                                       {.name = "sprites", .hidden = true, .cell = sprite_cell}};
    tile_level_save(job, &(tile_level){.width = map->width,
                                       .height = map->height,
                                       .tile_side = KEEN1_TILE_SIDE,
                                       .sheet = &map->sheet,
                                       .layers = layers,
                                       .layer_count = RD_COUNT(layers),
                                       .picture_cell = picture_cell,
                                       .context = map});
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    level map = {0};
    if (!read_level(&in, &map)) {
        return;
    }
    rd_extent(job, rd_tell(&in));
    keen1_planes planes;
    if (!load_tiles(job, &planes, &map.sheet)) {
        map.sheet.count = 0;
    }
    save_level(job, &map);
}

RD_FORMAT(keen1_level_format, .id = "keen1-level", .description = "Commander Keen 1 to 3 level",
          .recognition = "a size, and a header of two planes that agrees with it",
          .artifacts = "map.tmj; with EGAHEAD and EGALATCH, tiles.png and map.png",
          .memory = SIZE_MOST + KEEN1_PLANES_MEMORY + BAND_MOST, .probe = probe, .decode = decode);
