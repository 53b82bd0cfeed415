#include "oracle/draw.h"

#include "shared/grid.h"
#include "shared/tiles_row.h"

enum { SHEET_SIDE = 16 /* metatiles */ };

/* Tile numbers are signed, and count from this tile. */
enum { TILE_ZERO = 256 };

static void draw_tile(const uint8_t *tile, unsigned attribute, uint8_t *pixels) {
    const uint64_t every_byte = UINT64_C(0x0101010101010101);
    uint64_t palette = every_byte * ORACLE_PALETTE_COLORS * (attribute & ORACLE_PALETTE_BITS);
    for (size_t y = 0; y < TILES_SIDE; y++) {
        size_t row = attribute & ORACLE_MIRROR_Y ? TILES_SIDE - 1 - y : y;
        uint64_t eight = palette | tiles_row(TILES_GB, tile, row);
        eight = attribute & ORACLE_MIRROR_X ? __builtin_bswap64(eight) : eight;
        __builtin_memcpy(pixels + y * ORACLE_METATILE_SIDE, &eight, sizeof eight);
    }
}

void oracle_draw_metatile(const oracle_tileset *tileset, unsigned number,
                          uint8_t pixels[ORACLE_METATILE_PIXELS]) {
    static const uint8_t blank[ORACLE_TILE_BYTES] = {0};
    const oracle_metatile *metatile = &tileset->metatiles[number];
    for (size_t quarter = 0; quarter < 4; quarter++) {
        unsigned attribute = metatile->attributes[quarter];
        int tile = TILE_ZERO + (int8_t)metatile->tiles[quarter];
        const uint8_t *rows = tileset->tile_memory + tile * ORACLE_TILE_BYTES;
        size_t corner = (quarter / 2 * ORACLE_METATILE_SIDE + quarter % 2) * TILES_SIDE;
        draw_tile(attribute & ORACLE_IN_TILESET_MEMORY ? rows : blank, attribute, pixels + corner);
    }
}

typedef struct easel {
    const oracle_tileset *tileset;
    const oracle_layout *layout; /* NULL for all the metatiles in order */
    uint8_t pixels[ORACLE_METATILE_PIXELS];
} easel;

static const uint8_t *draw_cell(void *context, uint32_t column, uint32_t row) {
    easel *work = context;
    unsigned number = work->layout != NULL ? oracle_layout_at(work->layout, column, row)
                                           : row * SHEET_SIDE + column;
    oracle_draw_metatile(work->tileset, number, work->pixels);
    return work->pixels;
}

static void save_picture(rd_job *job, easel *work, uint32_t columns, uint32_t rows,
                         const char *name) {
    rd_palette palette = {.count = ORACLE_COLORS};
    memcpy(palette.colors, work->tileset->colors, sizeof work->tileset->colors);
    grid picture = {.columns = columns,
                    .rows = rows,
                    .cell_width = ORACLE_METATILE_SIDE,
                    .cell_height = ORACLE_METATILE_SIDE,
                    .palette = &palette,
                    .cell = draw_cell,
                    .context = work};
    grid_save(job, &picture, name);
}

void oracle_save_sheet(rd_job *job, const oracle_tileset *tileset, const char *name) {
    save_picture(job, &(easel){.tileset = tileset}, SHEET_SIDE, SHEET_SIDE, name);
}

rd_tileset oracle_sheet_tileset(const char *image, uint32_t first_id) {
    return (rd_tileset){image, first_id, .columns = SHEET_SIDE, .rows = SHEET_SIDE};
}

void oracle_save_room_picture(rd_job *job, const oracle_tileset *tileset,
                              const oracle_layout *layout, const char *name) {
    easel work = {.tileset = tileset, .layout = layout};
    save_picture(job, &work, layout->shape.width, layout->shape.height, name);
}
