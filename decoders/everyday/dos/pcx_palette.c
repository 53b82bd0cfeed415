#include "dos/pcx_palette.h"

#include "shared/padding.h"
#include "shared/palette_option.h"

enum {
    PADDING_MAX = 4096,
    SPARE_PIXELS_MAX = 4096, /* a row too many; more before the trailer is other data */
    NO_TRAILER = 0,          /* as an offset, where the header is */

    RGBI_BRIGHT = 8,
    RGBI_WHITE = 15,
    CGA_WIDTH = 320,
    CGA_HEIGHT = 200,
};

/* ---- Behind the pixels ---------------------------------------------------------------------- */

/* The trailer that ends the file, or else the first that nothing but padding follows. Zeros at the
 * end are more likely black than padding. */
static uint64_t find_last_trailer(const rd_reader *rest) {
    size_t size = (size_t)rd_min(rd_left(rest), PCX_TRAILER_SIZE + PADDING_MAX);
    uint64_t start = rd_size(rest) - size;
    rd_reader in = rd_at(rest, start);
    const uint8_t *tail = size >= PCX_TRAILER_SIZE ? rd_borrow(&in, size) : NULL;
    if (tail == NULL) {
        return NO_TRAILER;
    }
    size_t last = size - PCX_TRAILER_SIZE;
    if (tail[last] == PCX_TRAILER_MARK && tail[size - 1] != DOS_END_OF_FILE) {
        return start + last;
    }
    size_t place = last;
    while (place > 0 && is_padding(tail[place + PCX_TRAILER_SIZE - 1])) {
        place--;
    }
    while (place < last && tail[place] != PCX_TRAILER_MARK) {
        place++;
    }
    return tail[place] == PCX_TRAILER_MARK ? start + place : NO_TRAILER;
}

/* Some programs leave zeros before the trailer. A mark behind those must also end the file. */
static uint64_t find_trailer(rd_reader rest) {
    rd_reader in = rest;
    bool has_gap = false;
    while (rd_accept(&in, RD_LITERAL("\0"))) {
        has_gap = true;
    }
    rd_reader trailer = in;
    if (!rd_accept(&in, &(uint8_t){PCX_TRAILER_MARK}, 1)) {
        return find_last_trailer(&rest);
    }
    if (rd_left(&trailer) < PCX_TRAILER_SIZE) {
        rd_damage(&trailer, RD_TRUNCATED,
                  "the file ends inside its palette, so the picture is grey");
        return NO_TRAILER;
    }
    rd_skip(&in, PCX_TRAILER_SIZE - 1);
    return has_gap && !only_padding_left(&in) ? find_last_trailer(&rest) : rd_tell(&trailer);
}

const char *dos_pcx_trailing_palette(rd_palette *palette, rd_reader rest) {
    uint64_t place = find_trailer(rest);
    rd_reader in = rd_at(&rest, place);
    const uint8_t *trailer = place != NO_TRAILER ? rd_borrow(&in, PCX_TRAILER_SIZE) : NULL;
    if (trailer == NULL) {
        return palette_choose(rest.job, palette, NULL, 0) ? "option" : "grey";
    }
    palette_from_rgb(palette, trailer + 1, PALETTE_COLORS);
    if (place - rd_tell(&rest) <= SPARE_PIXELS_MAX) {
        rd_extent(in.job, rd_tell(&in));
    }
    return "trailer";
}

void dos_pcx_skip_unused_palette(rd_reader *rest) {
    if (rd_left(rest) >= PCX_TRAILER_SIZE && rd_accept(rest, &(uint8_t){PCX_TRAILER_MARK}, 1)) {
        rd_skip(rest, PCX_TRAILER_SIZE - 1);
    }
}

/* ---- In the header -------------------------------------------------------------------------- */

static bool is_cga(const pcx_header *header) {
    return header->bits == 2 &&
           ((header->width == CGA_WIDTH && header->height == CGA_HEIGHT) ||
            (header->x_resolution == CGA_WIDTH && header->y_resolution == CGA_HEIGHT));
}

/* The header picks a background and one of the adapter's three sets: by flags in its second colour
 * or, from PC Paintbrush 4 on, by what that colour looks like. */
static void set_cga_colors(rd_palette *palette, const pcx_header *header) {
    enum { FLAGS = 3, GREEN = 4, BLUE = 5, BRIGHT_LEVEL = 200 };
    enum { FLAG_COLOR_BURST = 0x80, FLAG_CYAN = 0x40, FLAG_BRIGHT = 0x20 };
    enum { GREEN_RED_BROWN, CYAN_MAGENTA_WHITE, CYAN_RED_WHITE };
    static const uint8_t sets[][3] = {{2, 4, 6}, {3, 5, 7}, {3, 4, 7}};
    const uint8_t *bytes = header->colors;
    unsigned set = bytes[GREEN] > bytes[BLUE] ? GREEN_RED_BROWN : CYAN_MAGENTA_WHITE;
    bool is_bright = rd_max(bytes[GREEN], bytes[BLUE]) > BRIGHT_LEVEL;
    if (header->palette_info == 0) {
        set = bytes[FLAGS] & FLAG_CYAN ? CYAN_MAGENTA_WHITE : GREEN_RED_BROWN;
        set = bytes[FLAGS] & FLAG_COLOR_BURST ? set : CYAN_RED_WHITE;
        is_bright = bytes[FLAGS] & FLAG_BRIGHT;
    }
    palette->colors[0] = color_from_rgbi(bytes[0] >> 4);
    for (size_t i = 0; i < RD_COUNT(sets[set]); i++) {
        palette->colors[1 + i] = color_from_rgbi(sets[set][i] + (is_bright ? RGBI_BRIGHT : 0U));
    }
}

/* Versions 0 and 3 store no colours, and neither does version 4 for eight of them. */
static bool has_colors(const pcx_header *header, size_t count) {
    static const uint8_t blank[sizeof header->colors] = {0};
    bool is_stored = header->version != 0 && header->version != 3 &&
                     (header->version != 4 || header->planes != 3);
    return is_stored && memcmp(header->colors, blank, 3 * count) != 0;
}

const char *dos_pcx_header_palette(rd_job *job, rd_palette *palette, const pcx_header *header) {
    uint32_t count = UINT32_C(1) << header->bits * header->planes;
    const char *rule = "default";
    palette_rgbi(palette);
    if (count == 2) {
        rule = "mono"; /* the header's colours are too often stale memory */
        palette->colors[1] = color_from_rgbi(RGBI_WHITE);
    } else if (is_cga(header)) {
        rule = "cga";
        set_cga_colors(palette, header);
    } else if (has_colors(header, count)) {
        rule = "header";
        palette_from_rgb(palette, header->colors, count);
    } else if (palette_from_option(job, palette)) {
        rule = "option";
    }
    palette->count = count;
    return rule;
}
