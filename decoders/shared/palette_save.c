/* Palettes as artifacts: triples, swatches and files for GIMP. */
#include "shared/palette.h"

enum { SWATCH_COLUMNS = 16 };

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
