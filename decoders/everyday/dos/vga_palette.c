/* A bare VGA palette: 256 colours of three 6-bit levels, as a game sends them to the DAC. */
#include "shared/names.h"
#include "shared/padding.h"
#include "shared/palette.h"
#include "shared/palette_clues.h"

enum { OPTION_OFFSET };

static const rd_option options[] = {
    [OPTION_OFFSET] = {.name = "offset",
                       .description = "where the palette starts in a larger file",
                       .type = RD_NUMBER,
                       .max = INT64_MAX,
                       .fallback = "0"},
};

/* Colours of four bytes, or levels of two, leave every fourth byte 0. */
static bool has_spare_bytes(const uint8_t *levels) {
    uint8_t bits[4] = {0};
    for (size_t i = 0; i < PALETTE_BYTES; i++) {
        bits[i % sizeof bits] |= levels[i];
    }
    return bits[0] == 0 || bits[sizeof bits - 1] == 0;
}

/* Many longer files start with 768 such bytes, so nothing but padding may follow them. Zeros could
 * be the black end of a palette in a wider layout, so with those it takes every clue. */
static rd_grade probe(const rd_glimpse *file) {
    const uint8_t *levels = file->head;
    if (!has_unpadded_size(file, PALETTE_BYTES) || !vga_levels_valid(levels, PALETTE_BYTES)) {
        return RD_NO;
    }
    bool has_usual_name = name_ends_with(file->name, ".PAL");
    bool zeros_follow = file->size > PALETTE_BYTES && levels[PALETTE_BYTES] == 0;
    bool is_palette =
        zeros_follow ? has_usual_name && palette_has_many_colors(levels) && !has_spare_bytes(levels)
                     : has_usual_name ||
                           (palette_has_many_colors(levels) && palette_comes_in_threes(levels));
    return is_palette ? RD_BY_GUESS : RD_NO;
}

static bool read_palette(rd_reader *in, rd_palette *palette) {
    rd_reader place = *in;
    const uint8_t *levels = rd_borrow(in, PALETTE_BYTES);
    if (levels == NULL) {
        return false;
    }
    palette_from_vga(palette, levels, PALETTE_COLORS);
    for (size_t i = 0; i < PALETTE_BYTES; i++) {
        if (levels[i] > VGA_LEVEL_MAX) {
            rd_skip(&place, i);
            return rd_fail(&place, RD_CORRUPT, "a level is %u, but VGA levels end at %d", levels[i],
                           VGA_LEVEL_MAX);
        }
    }
    return true;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_palette palette;
    rd_seek(&in, (uint64_t)job->options[OPTION_OFFSET].number);
    if (read_palette(&in, &palette)) {
        rd_extent(job, rd_tell(&in));
        palette_save_for_artists(job, &palette, "VGA palette");
    }
}

RD_FORMAT(dos_vga_palette_format, .id = "vga-palette",
          .description = "VGA palette of 256 colours with 6-bit levels",
          .recognition = "768 bytes, none above 63, named *.pal or with 16 different colours and "
                         "levels that come in threes",
          .artifacts = "palette.png, palette.gpl", RD_OPTIONS(options), .probe = probe,
          .decode = decode);
