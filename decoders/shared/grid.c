#include "shared/grid.h"

/* Copies a cell into a band. With a constant row size it compiles to plain vector moves. */
static inline void copy_rows(uint8_t *band, size_t stride, const uint8_t *cell, size_t row_size,
                             uint32_t height) {
    for (size_t y = 0; y < height; y++) {
        memcpy(band + y * stride, cell + y * row_size, row_size);
    }
}

static void place_cell(uint8_t *band, size_t stride, const uint8_t *cell, size_t row_size,
                       uint32_t height) {
    switch (row_size) {
    case 8:
        copy_rows(band, stride, cell, 8, height);
        break;
    case 16:
        copy_rows(band, stride, cell, 16, height);
        break;
    case 32:
        copy_rows(band, stride, cell, 32, height);
        break;
    case 64:
        copy_rows(band, stride, cell, 64, height);
        break;
    default:
        copy_rows(band, stride, cell, row_size, height);
    }
}

static void draw_band(const grid *picture, uint32_t row, uint8_t *band, size_t cell_row_size) {
    size_t stride = cell_row_size * picture->columns;
    for (uint32_t column = 0; column < picture->columns; column++) {
        uint8_t *corner = band + column * cell_row_size;
        const uint8_t *cell = picture->cell(picture->context, column, row);
        if (cell != NULL) {
            place_cell(corner, stride, cell, cell_row_size, picture->cell_height);
            continue;
        }
        for (size_t y = 0; y < picture->cell_height; y++) {
            memset(corner + y * stride, picture->blank, cell_row_size);
        }
    }
}

void grid_save(rd_job *job, const grid *picture, const char *name) {
    rd_picture shape = {.width = picture->columns * picture->cell_width,
                        .height = picture->rows * picture->cell_height,
                        .pixels = picture->palette != NULL ? RD_INDEXED : RD_RGBA,
                        .palette = picture->palette,
                        .aspect = picture->aspect};
    size_t cell_row_size = (size_t)picture->cell_width * shape.pixels;
    uint64_t band_size = (uint64_t)cell_row_size * picture->columns * picture->cell_height;
    uint8_t *band = rd_allocate(job, band_size);
    rd_begin_picture(job, shape, "%s", name);
    for (uint32_t row = 0; row < picture->rows && !job->halted; row++) {
        draw_band(picture, row, band, cell_row_size);
        rd_write(job, band, (size_t)band_size);
    }
    rd_end(job);
    rd_release(job, band);
}

const uint8_t *sheet_tile(const tile_sheet *sheet, uint64_t number) {
    size_t tile_size = (size_t)sheet->tile_width * sheet->tile_height;
    return number < sheet->count ? sheet->pixels + (size_t)number * tile_size : NULL;
}

static const uint8_t *sheet_cell(void *context, uint32_t column, uint32_t row) {
    const tile_sheet *sheet = context;
    return sheet_tile(sheet, (uint64_t)row * sheet->columns + column);
}

static uint32_t sheet_rows(const tile_sheet *sheet) {
    return (uint32_t)rd_groups(sheet->count, sheet->columns);
}

grid sheet_grid(const tile_sheet *sheet, uint32_t columns, uint32_t rows, grid_cell *cell,
                void *context) {
    return (grid){.columns = columns,
                  .rows = rows,
                  .cell_width = sheet->tile_width,
                  .cell_height = sheet->tile_height,
                  .palette = sheet->palette,
                  .aspect = sheet->aspect,
                  .blank = sheet->blank,
                  .cell = cell,
                  .context = context};
}

void sheet_save(rd_job *job, const tile_sheet *sheet, const char *name) {
    tile_sheet tiles = *sheet;
    grid picture = sheet_grid(sheet, sheet->columns, sheet_rows(sheet), sheet_cell, &tiles);
    grid_save(job, &picture, name);
}

rd_tileset sheet_tileset(const tile_sheet *sheet, const char *image) {
    return (rd_tileset){
        .image = image, .first_id = 1, .columns = sheet->columns, .rows = sheet_rows(sheet)};
}

static void write_layer(rd_job *job, const rd_map *map, const map_layer *layer,
                        const void *context) {
    uint32_t cells[256];
    rd_layer(job, layer->name, layer->hidden ? RD_LAYER_HIDDEN : 0);
    for (uint32_t y = 0; y < map->height && !job->halted; y++) {
        for (uint32_t x = 0; x < map->width; x += RD_COUNT(cells)) {
            uint32_t count = (uint32_t)rd_min(RD_COUNT(cells), map->width - x);
            for (uint32_t i = 0; i < count; i++) {
                cells[i] = layer->cell(context, x + i, y);
            }
            rd_cells(job, cells, count);
        }
    }
}

void map_write_layers(rd_job *job, const rd_map *map, const map_layer *layers, size_t count,
                      const void *context) {
    for (size_t i = 0; i < count; i++) {
        write_layer(job, map, &layers[i], context);
    }
}
