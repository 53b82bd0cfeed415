#include "keen/ega.h"

#include "shared/planes.h"

rd_palette keen_ega_palette(void) {
    rd_palette palette = {0};
    palette_rgbi(&palette);
    palette.colors[KEEN_CLEAR] = (rd_color){0};
    palette.count = KEEN_CLEAR + 1;
    return palette;
}

void keen_ega_merge(uint8_t *pixels, const uint8_t *planes, size_t plane_stride,
                    const uint8_t *mask, size_t groups) {
    merge_bit_planes(pixels, planes, plane_stride, KEEN_PLANES, groups);
    for (size_t group = 0; mask != NULL && group < groups; group++) {
        uint8_t *eight = pixels + 8 * group;
        for (unsigned x = 0; x < 8; x++) {
            eight[x] = (mask[group] << x & 0x80) != 0 ? KEEN_CLEAR : eight[x];
        }
    }
}
