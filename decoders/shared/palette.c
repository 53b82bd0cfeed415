#include "shared/palette.h"

enum { OPAQUE = 255, SWATCH_COLUMNS = 16 };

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

static void fill_black(rd_palette *palette) {
    palette->count = PALETTE_COLORS;
    for (size_t i = 0; i < PALETTE_COLORS; i++) {
        palette->colors[i] = (rd_color){.alpha = OPAQUE};
    }
}

void palette_from_vga(rd_palette *palette, const uint8_t *levels, size_t count) {
    fill_black(palette);
    for (size_t i = 0; i < count; i++) {
        palette->colors[i] = color_from_vga(levels + 3 * i);
    }
}

void palette_from_rgb(rd_palette *palette, const uint8_t *triples, size_t count) {
    fill_black(palette);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *rgb = triples + 3 * i;
        palette->colors[i] = (rd_color){rgb[0], rgb[1], rgb[2], OPAQUE};
    }
}

uint32_t palette_read_colors(rd_reader *in, rd_palette *palette, uint32_t count,
                             size_t color_size) {
    fill_black(palette);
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

void palette_grey(rd_palette *palette) {
    palette->count = PALETTE_COLORS;
    for (size_t i = 0; i < PALETTE_COLORS; i++) {
        palette->colors[i] = (rd_color){(uint8_t)i, (uint8_t)i, (uint8_t)i, OPAQUE};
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
    fill_black(palette);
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

/* Up to three digits and a text. rd_print would take longer than many a file's decoding. */
static char *put_decimal(char *next, unsigned value, bool is_padded, const char *after) {
    for (unsigned unit = 100; unit > 0; unit /= 10) {
        if (value >= unit || unit == 1) {
            *next++ = (char)('0' + value / unit % 10);
        } else if (is_padded) {
            *next++ = ' ';
        }
    }
    while (*after != '\0') {
        *next++ = *after++;
    }
    return next;
}

/* It takes the name of its twin, with another extension. Without a title, that is the title too. */
static void save_gimp_palette(rd_job *job, const rd_palette *palette, const char *twin,
                              const char *title) {
    rd_text stem = rd_print("%.*s", rd_stem_length(twin), twin);
    rd_begin_data(job, "%s.gpl", stem.chars);
    rd_text head =
        rd_print("GIMP Palette\nName: %s\nColumns: 16\n#\n", title != NULL ? title : stem.chars);
    rd_write(job, head.chars, head.length);
    for (unsigned i = 0; i < palette->count; i++) {
        rd_color color = palette->colors[i];
        char line[sizeof "255 255 255\tIndex 255"];
        char *end = put_decimal(line, color.red, true, " ");
        end = put_decimal(end, color.green, true, " ");
        end = put_decimal(end, color.blue, true, "\tIndex ");
        end = put_decimal(end, i, false, "\n");
        rd_write(job, line, (size_t)(end - line));
    }
    rd_end(job);
}

void palette_save(rd_job *job, const rd_palette *palette, const char *name) {
    uint8_t triples[PALETTE_BYTES];
    for (size_t i = 0; i < palette->count; i++) {
        memcpy(triples + 3 * i, &palette->colors[i], 3);
    }
    rd_save_data(job, triples, 3 * (size_t)palette->count, "%s", name);
    save_gimp_palette(job, palette, name, NULL);
}

static void save_swatch(rd_job *job, const rd_palette *palette, uint32_t side, const char *name) {
    uint32_t size = SWATCH_COLUMNS * side;
    rd_begin_picture(job, (rd_picture){.width = size, .height = size, .palette = palette}, "%s",
                     name);
    for (uint32_t y = 0; y < size; y++) {
        for (uint32_t column = 0; column < SWATCH_COLUMNS; column++) {
            rd_fill(job, (uint8_t)(y / side * SWATCH_COLUMNS + column), side);
        }
    }
    rd_end(job);
}

void palette_save_swatch(rd_job *job, const rd_palette *palette, uint32_t side, const char *name) {
    save_swatch(job, palette, side, name);
    save_gimp_palette(job, palette, name, NULL);
}

void palette_save_for_artists(rd_job *job, const rd_palette *palette, const char *title) {
    enum { SWATCH_SIDE = 16 };
    save_swatch(job, palette, SWATCH_SIDE, "palette.png");
    save_gimp_palette(job, palette, "palette.png", title);
}
