#include "shared/ega.h"

#include "shared/planes.h"

rd_palette ega_palette(void) {
    rd_palette palette;
    palette_rgbi(&palette);
    palette.count = EGA_CLEAR + 1;
    return palette_keyed(&palette, EGA_CLEAR);
}

void ega_merge(uint8_t *pixels, const uint8_t *planes, size_t plane_stride, const uint8_t *mask,
               size_t groups) {
    merge_bit_planes(pixels, planes, plane_stride, EGA_PLANES, groups);
    for (size_t group = 0; mask != NULL && group < groups; group++) {
        uint8_t *eight = pixels + 8 * group;
        for (unsigned x = 0; x < 8; x++) {
            eight[x] = (mask[group] << x & 0x80) != 0 ? EGA_CLEAR : eight[x];
        }
    }
}

void ega_save_screen(rd_job *job, const uint8_t *planes, size_t plane_stride, uint32_t rows,
                     const rd_palette *palette) {
    rd_picture shape = {
        .width = EGA_WIDTH, .height = rows, .palette = palette, .aspect = ASPECT_320X200};
    rd_begin_picture(job, shape, "screen.png");
    for (size_t y = 0; y < rows; y++) {
        uint8_t row[EGA_WIDTH];
        merge_bit_planes(row, planes + y * EGA_ROW_SIZE, plane_stride, EGA_PLANES, EGA_ROW_SIZE);
        rd_write(job, row, sizeof row);
    }
    rd_end(job);
}
