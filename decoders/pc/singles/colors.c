#include "singles/colors.h"

void singles_choose_palette(rd_job *job, rd_palette *palette, const char *name, size_t lead) {
    if (palette_from_option(job, palette)) {
        return;
    }
    palette_grey(palette);
    size_t color_size = lead + 3;
    rd_reader file;
    const uint8_t *colors =
        rd_companion(job, &file, "%s", name) ? rd_borrow(&file, PALETTE_COLORS * color_size) : NULL;
    if (colors == NULL) {
        rd_missing(job, name, "the colours: greys stand in");
        return;
    }
    for (size_t i = 0; i < PALETTE_COLORS; i++) {
        const uint8_t *levels = colors + i * color_size + lead;
        palette->colors[i] = (rd_color){levels[0], levels[1], levels[2], UINT8_MAX};
    }
}
