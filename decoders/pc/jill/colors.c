#include "jill/colors.h"

#include "shared/search.h"

/* The EGA colours and eight greys, by which a palette is known. */
enum { FIXED_BYTES = 3 * (RGBI_COLORS + 8) };

static uint8_t *put_color(uint8_t *levels, unsigned red, unsigned green, unsigned blue) {
    levels[0] = (uint8_t)red;
    levels[1] = (uint8_t)green;
    levels[2] = (uint8_t)blue;
    return levels + 3;
}

static void put_fixed_colors(uint8_t *levels) {
    static const uint8_t greys[] = {7, 14, 27, 32, 37, 47, 52, 57};
    for (unsigned i = 0; i < RGBI_COLORS; i++) {
        rd_color color = color_from_rgbi(i);
        levels = put_color(levels, color.red >> 2, color.green >> 2, color.blue >> 2);
    }
    for (size_t i = 0; i < RD_COUNT(greys); i++) {
        levels = put_color(levels, greys[i], greys[i], greys[i]);
    }
}

/* The rest is a colour cube of 6 x 7 x 6, which loses these 20 colours to fit. */
static bool is_left_out(unsigned red, unsigned green, unsigned blue) {
    bool is_among_first = blue == 0 && (green == 0 || (green == 10 && red <= 12));
    return is_among_first || (red == 0 && green >= 52);
}

void jill_builtin_levels(uint8_t levels[PALETTE_BYTES]) {
    enum { SIXTHS = 6, SEVENTHS = 7 };
    static const uint8_t sixths[SIXTHS] = {0, 12, 25, 37, 50, 63};
    static const uint8_t sevenths[SEVENTHS] = {0, 10, 21, 31, 42, 52, 63};
    put_fixed_colors(levels);
    uint8_t *next = levels + FIXED_BYTES;
    for (unsigned i = 0; i < SIXTHS * SEVENTHS * SIXTHS; i++) {
        unsigned red = sixths[i % SIXTHS];
        unsigned green = sevenths[i / SIXTHS % SEVENTHS];
        unsigned blue = sixths[i / SIXTHS / SEVENTHS];
        if (!is_left_out(red, green, blue)) {
            next = put_color(next, red, green, blue);
        }
    }
}

bool jill_find_palette(rd_reader *program, rd_palette *palette) {
    if (!rd_accept(program, RD_LITERAL("MZ"))) {
        return false;
    }
    uint8_t fixed[FIXED_BYTES];
    put_fixed_colors(fixed);
    search_pattern pattern = search_prepare(fixed, sizeof fixed);
    while (search_next(&pattern, program) && rd_left(program) >= PALETTE_BYTES) {
        rd_reader candidate = *program;
        uint8_t levels[PALETTE_BYTES];
        if (rd_bytes(&candidate, levels, sizeof levels) &&
            vga_levels_valid(levels, sizeof levels)) {
            palette_from_vga(palette, levels, PALETTE_COLORS);
            return true;
        }
        rd_skip(program, 1);
    }
    return false;
}
