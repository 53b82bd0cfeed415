/* Captain Comic's tiles (TT2), and the levels (PT) that are made of them. */
#include "shared/companion.h"
#include "shared/names.h"
#include "shared/padding.h"
#include "shared/palette.h"
#include "shared/planes.h"
#include "shared/tile_level.h"

enum { SIDE = 16, TILE_PIXELS = SIDE * SIDE, PLANES = 4, PLANE_SIZE = TILE_PIXELS / 8 };
enum { HEADER_SIZE = 4, TILE_SIZE = PLANES * PLANE_SIZE, TILES_MAX = 256, SHEET_COLUMNS = 16 };
enum { LEVEL_WIDTH = 128, LEVEL_HEIGHT = 10, LEVEL_CELLS = LEVEL_WIDTH * LEVEL_HEIGHT };
enum { MEMORY = (TILES_MAX + LEVEL_WIDTH + 1) * TILE_PIXELS };

#define LEVEL_HEADER "\x80\0\x0A\0" /* its width and height */

typedef struct level {
    uint8_t cells[LEVEL_CELLS];
    tile_sheet sheet;
} level;

static tile_sheet read_tiles(rd_reader *in, const rd_palette *palette) {
    uint8_t *pixels = rd_allocate(in->job, (uint64_t)TILES_MAX * TILE_PIXELS);
    tile_sheet sheet = {.pixels = pixels,
                        .tile_width = SIDE,
                        .tile_height = SIDE,
                        .columns = SHEET_COLUMNS,
                        .palette = palette,
                        .aspect = ASPECT_320X200};
    rd_skip(in, HEADER_SIZE);
    do {
        const uint8_t *planes = rd_borrow(in, TILE_SIZE);
        if (planes == NULL) {
            break;
        }
        merge_bit_planes(pixels + (size_t)sheet.count++ * TILE_PIXELS, planes, PLANE_SIZE, PLANES,
                         PLANE_SIZE);
    } while (sheet.count < TILES_MAX && (rd_left(in) >= TILE_SIZE || !only_padding_left(in)));
    return sheet;
}

/* The first byte is the last tile that can be walked through. */
static rd_grade probe_tiles(const rd_glimpse *file) {
    uint64_t count = file->size / TILE_SIZE;
    bool fits = file->size % TILE_SIZE == HEADER_SIZE && count <= TILES_MAX &&
                file->head[0] < count && name_ends_with(file->name, ".TT2");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static void decode_tiles(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_palette palette;
    palette_rgbi(&palette);
    tile_sheet sheet = read_tiles(&in, &palette);
    if (sheet.count > 0) {
        sheet_save(job, &sheet, "tiles.png");
    }
    rd_extent(job, rd_tell(&in));
}

static rd_grade probe_level(const rd_glimpse *file) {
    bool fits =
        rd_head_has(file, 0, RD_LITERAL(LEVEL_HEADER)) && name_ends_with(file->name, "#.PT");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static uint32_t map_cell(const void *context, uint32_t x, uint32_t y) {
    const level *map = context;
    return map->cells[y * LEVEL_WIDTH + x] + 1U;
}

static const uint8_t *picture_cell(void *context, uint32_t x, uint32_t y) {
    const level *map = context;
    return sheet_tile(&map->sheet, map->cells[y * LEVEL_WIDTH + x]);
}

static void save_level(rd_job *job, level *map) {
    static const map_layer layer = {.name = "tiles", .cell = map_cell};
    tile_level_save(job, &(tile_level){.width = LEVEL_WIDTH,
                                       .height = LEVEL_HEIGHT,
                                       .tile_side = SIDE,
                                       .sheet = &map->sheet,
                                       .layers = &layer,
                                       .layer_count = 1,
                                       .picture_cell = picture_cell,
                                       .context = map});
}

static void decode_level(rd_job *job) {
    rd_reader in = rd_input(job);
    level map = {0};
    if (!rd_accept(&in, RD_LITERAL(LEVEL_HEADER))) {
        rd_fail(&in, RD_UNSUPPORTED, "it is not a level of 128 by 10 tiles");
    }
    if (!rd_bytes(&in, map.cells, sizeof map.cells)) {
        return;
    }
    rd_extent(job, rd_tell(&in));

    /* LAKE0.PT to LAKE2.PT share LAKE.TT2. */
    int stem = rd_stem_length(rd_name(job));
    rd_text name = rd_print("%.*s.TT2", stem - (stem > 0), rd_name(job));
    rd_palette palette;
    palette_rgbi(&palette);
    rd_reader tiles;
    if (open_companion(job, &tiles, name.chars, TILE_LEVEL_PICTURES)) {
        map.sheet = read_tiles(&tiles, &palette);
        rd_report(&tiles);
    }
    save_level(job, &map);
}

RD_FORMAT(singles_comic_tiles_format, .id = "comic-tiles", .description = "Captain Comic tiles",
          .recognition = "the extension .TT2, and whole tiles of which its header names one",
          .artifacts = "tiles.png", .memory = MEMORY, .probe = probe_tiles, .decode = decode_tiles);

RD_FORMAT(singles_comic_level_format, .id = "comic-level", .description = "Captain Comic level",
          .recognition = "a name like LAKE0.PT, and sides of 128 and 10",
          .artifacts = "map.tmj; with its TT2 beside it, tiles.png and map.png", .memory = MEMORY,
          .probe = probe_level, .decode = decode_level);
