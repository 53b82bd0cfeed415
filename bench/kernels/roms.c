/* The tile kernels, on a sheet of 1,024 tiles in each layout. */
#include "encoders/roms/tiles.h"
#include "kernel.h"

enum { BANDS = 64, BAND_TILES = TILES_SHEET_COLUMNS, BAND_PIXELS = BAND_TILES * TILES_PIXELS };
enum { WIDTH = BAND_TILES * TILES_SIDE };

typedef struct sheet {
    tiles_layout layout;
    uint32_t cpu;
    buffer tiles;
} sheet;

static const uint8_t *band_of(const sheet *work, size_t band) {
    return work->tiles.data + band * BAND_TILES * tiles_size(work->layout);
}

static void draw_tuned(const void *input, uint8_t *output) {
    const sheet *work = input;
    for (size_t i = 0; i < BANDS; i++) {
        tiles_draw(output + i * BAND_PIXELS, WIDTH, band_of(work, i), BAND_TILES, work->layout,
                   work->cpu);
    }
}

static void draw_plainly(const void *input, uint8_t *output) {
    const sheet *work = input;
    for (size_t i = 0; i < BANDS; i++) {
        roms_reference_draw(output + i * BAND_PIXELS, WIDTH, band_of(work, i), BAND_TILES,
                            work->layout);
    }
}

void measure_kernels(char *const *files) {
    (void)files;
    for (tiles_layout layout = 0; layout < TILES_LAYOUT_COUNT; layout++) {
        sheet work = {layout, kernel_cpu(),
                      roms_art(layout, tiles_size(layout) * BANDS * BAND_TILES)};
        rd_text name = rd_print("tiles-%s", tiles_name(layout));
        kernel_measure((kernel){.name = name.chars,
                                .input = &work,
                                .output_size = (size_t)BANDS * BAND_PIXELS,
                                .ours = draw_tuned,
                                .baseline = draw_plainly});
        buffer_free(&work.tiles);
    }
}
