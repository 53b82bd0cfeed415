#include "shared/ega_screen.h"

#include "shared/palette.h"
#include "shared/planes.h"

void ega_screen_save(rd_job *job, const uint8_t *planes, size_t plane_stride, uint32_t rows,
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
