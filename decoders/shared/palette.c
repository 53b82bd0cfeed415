#include "shared/palette.h"

enum { OPAQUE = 255 };

bool vga_levels_valid(const uint8_t *levels, size_t size) {
    uint8_t all_bits = 0;
    for (size_t i = 0; i < size; i++) {
        all_bits |= levels[i];
    }
    return all_bits <= VGA_LEVEL_MAX;
}

/* Repeating the top bits takes 63 to 255, which multiplying by 4 would not. */
static uint8_t widen(uint8_t level) {
    level &= VGA_LEVEL_MAX;
    return (uint8_t)(level << 2 | level >> 4);
}

rd_color color_from_vga(const uint8_t levels[3]) {
    return (rd_color){widen(levels[0]), widen(levels[1]), widen(levels[2]), OPAQUE};
}

rd_color color_from_rgbi(unsigned number) {
    enum { BLUE = 1, GREEN = 2, RED = 4, BRIGHT = 8, BROWN = 6, STEP = 0x55 };
    unsigned base = number & BRIGHT ? STEP : 0;
    unsigned green = number == BROWN ? STEP : 2 * STEP;
    return (rd_color){.red = (uint8_t)(base + (number & RED ? 2 * STEP : 0)),
                      .green = (uint8_t)(base + (number & GREEN ? green : 0)),
                      .blue = (uint8_t)(base + (number & BLUE ? 2 * STEP : 0)),
                      .alpha = OPAQUE};
}

rd_color color_from_grey(unsigned step, unsigned last) {
    uint8_t level = (uint8_t)(step * UINT8_MAX / last);
    return (rd_color){level, level, level, OPAQUE};
}

void palette_black(rd_palette *palette) {
    palette->count = PALETTE_COLORS;
    for (size_t i = 0; i < PALETTE_COLORS; i++) {
        palette->colors[i] = (rd_color){.alpha = OPAQUE};
    }
}

void palette_from_vga(rd_palette *palette, const uint8_t *levels, size_t count) {
    palette_black(palette);
    for (size_t i = 0; i < count; i++) {
        palette->colors[i] = color_from_vga(levels + 3 * i);
    }
}

void palette_from_rgb(rd_palette *palette, const uint8_t *triples, size_t count) {
    palette_black(palette);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *rgb = triples + 3 * i;
        palette->colors[i] = (rd_color){rgb[0], rgb[1], rgb[2], OPAQUE};
    }
}

uint32_t palette_read_colors(rd_reader *in, rd_palette *palette, uint32_t count,
                             size_t color_size) {
    palette_black(palette);
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *rgb = rd_borrow(in, color_size);
        if (rgb == NULL) {
            return i;
        }
        if (i < PALETTE_COLORS) {
            palette->colors[i] = (rd_color){rgb[0], rgb[1], rgb[2], OPAQUE};
        }
    }
    return count;
}

uint32_t palette_read_bgr(rd_reader *in, rd_palette *palette, uint32_t count, size_t color_size) {
    uint32_t found = palette_read_colors(in, palette, count, color_size);
    for (uint32_t i = 0; i < rd_min(found, PALETTE_COLORS); i++) {
        rd_color *color = &palette->colors[i];
        *color = (rd_color){color->blue, color->green, color->red, color->alpha};
    }
    return found;
}

void palette_grey(rd_palette *palette) {
    palette->count = PALETTE_COLORS;
    for (size_t i = 0; i < PALETTE_COLORS; i++) {
        palette->colors[i] = (rd_color){(uint8_t)i, (uint8_t)i, (uint8_t)i, OPAQUE};
    }
}

void palette_grey_up_to(rd_palette *palette, uint8_t white) {
    palette_grey(palette);
    for (unsigned i = 0; i <= white; i++) {
        palette->colors[i] = color_from_grey(i, white);
    }
}

bool palette_accept_vga(rd_reader *in, rd_palette *palette) {
    rd_span next = rd_window(in, PALETTE_BYTES);
    if (next.size < PALETTE_BYTES || !vga_levels_valid(next.data, PALETTE_BYTES)) {
        return false;
    }
    palette_from_vga(palette, next.data, PALETTE_COLORS);
    return rd_consume(in, PALETTE_BYTES);
}

bool palette_from_companions(rd_job *job, rd_palette *palette, const char *const *names,
                             size_t count) {
    for (size_t i = 0; i < count; i++) {
        rd_reader companion;
        if (rd_companion(job, &companion, "%s", names[i]) &&
            palette_accept_vga(&companion, palette)) {
            return true;
        }
    }
    palette_grey(palette);
    rd_missing(job, names[count - 1], "colours");
    return false;
}

void palette_rgbi(rd_palette *palette) {
    palette_black(palette);
    palette->count = RGBI_COLORS;
    for (unsigned i = 0; i < RGBI_COLORS; i++) {
        palette->colors[i] = color_from_rgbi(i);
    }
}

rd_palette palette_keyed(const rd_palette *palette, uint8_t key) {
    rd_palette keyed = *palette;
    keyed.colors[key].alpha = 0;
    return keyed;
}
