#include "pictures/raw_pixels.h"

void pictures_raw_palette(rd_palette *palette, unsigned depth) {
    static const uint8_t cga[] = {0, 11, 13, 15};
    const uint32_t count = UINT32_C(1) << depth;
    palette->count = count;
    for (uint32_t i = 0; i < count; i++) {
        if (count == RD_COUNT(cga)) {
            palette->colors[i] = color_from_rgbi(cga[i]);
        } else if (count > 2 && count <= RGBI_COLORS) {
            palette->colors[i] = color_from_rgbi(i);
        } else {
            palette->colors[i] = color_from_grey(i, count - 1);
        }
    }
}
