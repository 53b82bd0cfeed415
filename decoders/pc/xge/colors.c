#include "xge/colors.h"

#include "shared/palette.h"

static const uint32_t first_colors[] = {0x000000, 0x800000, 0x008000, 0x808000, 0x000080,
                                        0x800080, 0x008080, 0xC0C0C0, 0xC0DCC0, 0xA6CAF0};
static const uint32_t last_colors[] = {0xFFFBF0, 0xA0A0A4, 0x808080, 0xFF0000, 0x00FF00,
                                       0xFFFF00, 0x0000FF, 0xFF00FF, 0x00FFFF, 0xFFFFFF};

static rd_color opaque(uint32_t rgb) {
    return (rd_color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, UINT8_MAX};
}

void xge_default_palette(rd_palette *palette) {
    palette_grey(palette);
    for (size_t i = 0; i < RD_COUNT(first_colors); i++) {
        palette->colors[i] = opaque(first_colors[i]);
        palette->colors[XGE_LAST_FREE_COLOR + 1 + i] = opaque(last_colors[i]);
    }
}
