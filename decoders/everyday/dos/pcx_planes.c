#include "dos/pcx_planes.h"

const uint8_t *dos_pcx_merge_row(uint8_t *pixels, const uint8_t *lines, const pcx_header *header,
                                 uint32_t cpu) {
    if (pcx_has_256_colors(header)) {
        return lines;
    }
    if (header->bits == 1) {
        row_from_bit_planes(pixels, lines, header->line_size, header->planes, header->width, cpu);
    } else if (header->bits < 8) {
        row_from_packed(pixels, lines, header->bits, header->width, cpu);
    } else {
        row_from_channels(pixels, lines, header->line_size, header->planes, header->width, cpu);
    }
    return pixels;
}
