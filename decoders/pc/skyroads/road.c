#include "skyroads/road.h"

#include "shared/grid.h"

enum { SIDE = 16, FLOOR_COLORS = 16, SWATCH_COLUMNS = 4 };

/* Entries of every road's palette. */
enum { BLOCK_TOP_COLOR = 61, BLOCK_FRONT_COLOR = 62, TUNNEL_COLOR = 68 };

/* How far each part of a cell's drawing keeps from its edge. */
enum { BLOCK_MARGIN = 1, HIGH_TOP_MARGIN = 2, LOW_TOP_MARGIN = 4, TUNNEL_MARGIN = 6 };

typedef struct cell {
    uint8_t floor; /* 0 is a gap */
    uint8_t top;   /* of a block; 0 is the usual colour */
    uint8_t shape;
} cell;

typedef struct painter {
    const skyroads_road *road;
    uint8_t pixels[SIDE * SIDE];
} painter;

static cell cell_at(const skyroads_road *road, uint32_t x, uint32_t y) {
    const uint8_t *bytes = road->cells + (road->rows - 1 - y) * ROAD_ROW_SIZE + x * ROAD_CELL_SIZE;
    return (cell){.floor = bytes[0] & 0x0F,
                  .top = bytes[0] >> 4,
                  .shape = bytes[1] & (ROAD_TUNNEL | ROAD_LOW_BLOCK | ROAD_HIGH_BLOCK)};
}

static inline void fill_inside(uint8_t *pixels, size_t margin_x, size_t margin_y, uint8_t color) {
    for (size_t y = margin_y; y < SIDE - margin_y; y++) {
        memset(pixels + y * SIDE + margin_x, color, SIDE - 2 * margin_x);
    }
}

static const uint8_t *draw_cell(void *context, uint32_t x, uint32_t y) {
    painter *brush = context;
    cell here = cell_at(brush->road, x, y);
    fill_inside(brush->pixels, 0, 0, here.floor);
    if (here.shape & (ROAD_LOW_BLOCK | ROAD_HIGH_BLOCK)) {
        size_t margin = here.shape & ROAD_HIGH_BLOCK ? HIGH_TOP_MARGIN : LOW_TOP_MARGIN;
        fill_inside(brush->pixels, BLOCK_MARGIN, BLOCK_MARGIN, BLOCK_FRONT_COLOR);
        fill_inside(brush->pixels, margin, margin, here.top != 0 ? here.top : BLOCK_TOP_COLOR);
    }
    if (here.shape & ROAD_TUNNEL) {
        fill_inside(brush->pixels, TUNNEL_MARGIN, 0, TUNNEL_COLOR);
    }
    return brush->pixels;
}

void skyroads_save_diagram(rd_job *job, const skyroads_road *road, unsigned number) {
    painter brush = {.road = road};
    const grid picture = {.columns = ROAD_LANES,
                          .rows = road->rows,
                          .cell_width = SIDE,
                          .cell_height = SIDE,
                          .palette = &road->palette,
                          .cell = draw_cell,
                          .context = &brush};
    grid_save(job, &picture, rd_print("roads/%02u.png", number).chars);
}

/* The game has no tiles. Squares of the floor's colours give a map editor something to show. */
static rd_tileset save_floor_tiles(rd_job *job, const skyroads_road *road, const char *name) {
    uint8_t squares[FLOOR_COLORS][SIDE * SIDE];
    for (int color = 0; color < FLOOR_COLORS; color++) {
        memset(squares[color], color, sizeof squares[color]);
    }
    const tile_sheet sheet = {.pixels = (const uint8_t *)squares,
                              .count = FLOOR_COLORS,
                              .tile_width = SIDE,
                              .tile_height = SIDE,
                              .columns = SWATCH_COLUMNS,
                              .palette = &road->palette};
    sheet_save(job, &sheet, rd_print("roads/%s", name).chars);
    return sheet_tileset(&sheet, name);
}

static uint32_t floor_cell(const void *road, uint32_t x, uint32_t y) {
    return cell_at(road, x, y).floor + 1U;
}

static uint32_t top_cell(const void *road, uint32_t x, uint32_t y) {
    return cell_at(road, x, y).top + 1U;
}

static uint32_t shape_cell(const void *road, uint32_t x, uint32_t y) {
    return cell_at(road, x, y).shape + 1U;
}

void skyroads_save_map(rd_job *job, const skyroads_road *road, unsigned number) {
    static const map_layer layers[] = {{.name = "floor", .cell = floor_cell},
                                       {.name = "top", .hidden = true, .cell = top_cell},
                                       {.name = "shape", .hidden = true, .cell = shape_cell}};
    rd_text tiles_name = rd_print("tiles/%02u.png", number);
    const rd_tileset tiles = save_floor_tiles(job, road, tiles_name.chars);
    const rd_map map = {.width = ROAD_LANES,
                        .height = road->rows,
                        .tile_width = SIDE,
                        .tile_height = SIDE,
                        .tileset_count = 1,
                        .tilesets = &tiles};
    rd_begin_map(job, map, "roads/%02u.tmj", number);
    map_write_layers(job, &map, layers, RD_COUNT(layers), road);
    rd_end(job);
}
