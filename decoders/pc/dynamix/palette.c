/* Dynamix's PAL: files, and the choice of one for a picture, which never names its own. */
#include "palette.h"

#include "chunks.h"
#include "shared/names.h"
#include "shared/palette_option.h"

#define TAG "PAL:"
#define MACHINE_PALETTE "TIM.PAL" /* of all the parts in The Incredible Machine */
#define TOONS_PALETTE "GAME.PAL"  /* and in The Incredible Toons */

/* False if the file has no colours for the VGA. */
static bool read_palette(rd_reader *file, rd_palette *palette) {
    rd_reader colors;
    if (!dynamix_find(dynamix_open(file, TAG), "VGA:", &colors)) {
        return rd_fail(file, RD_UNSUPPORTED, "the palette has no colours for the VGA");
    }
    uint8_t levels[PALETTE_BYTES];
    size_t count = (size_t)rd_min(rd_size(&colors), sizeof levels) / 3;
    rd_bytes(&colors, levels, 3 * count);
    palette_from_vga(palette, levels, count);
    return rd_ok(file);
}

static bool read_companion(rd_job *job, const char *name, rd_palette *palette) {
    rd_reader file;
    return rd_companion(job, &file, "%s", name) && read_palette(&file, palette);
}

/* The user may name one of the game's own palettes, or any other kind. */
static bool read_option(rd_job *job, rd_palette *palette) {
    rd_reader file;
    return job->options[0].given &&
           ((palette_open_option(job, &file) && read_palette(&file, palette)) ||
            palette_from_option(job, palette));
}

/* Greys that reach white at the highest index, since most pictures use only the first few. */
static void spread_greys(rd_palette *palette, rd_span pixels) {
    uint8_t highest = 1;
    for (size_t i = 0; i < pixels.size; i++) {
        highest = pixels.data[i] > highest ? pixels.data[i] : highest;
    }
    palette_grey_up_to(palette, highest);
}

void dynamix_choose_palette(rd_job *job, rd_span pixels, rd_palette *palette) {
    rd_text own = name_with_extension(job, "PAL");
    if (read_option(job, palette) || read_companion(job, own.chars, palette)) {
        return;
    }
    if (read_companion(job, MACHINE_PALETTE, palette)) {
        palette_note_guess(job, own.chars, MACHINE_PALETTE);
    } else if (read_companion(job, TOONS_PALETTE, palette)) {
        palette_note_guess(job, own.chars, TOONS_PALETTE);
    } else {
        rd_missing(job, own.chars, "the colours: the pictures are grey");
        spread_greys(palette, pixels);
    }
}

static rd_grade probe(const rd_glimpse *file) {
    return dynamix_probe(file, TAG);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_palette palette;
    if (read_palette(&in, &palette)) {
        palette_save_for_artists(job, &palette, "Dynamix");
        rd_extent(job, rd_tell(&in));
    }
}

RD_FORMAT(dynamix_palette_format, .id = "dynamix-palette", .description = "Dynamix palette",
          .recognition = "the tag PAL: around further chunks",
          .artifacts = "palette.png, palette.gpl", .probe = probe, .decode = decode);
