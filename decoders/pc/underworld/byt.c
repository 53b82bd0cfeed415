/* Ultima Underworld's BYT: the bare pixels of a screen. */
#include "shared/names.h"
#include "shared/padding.h"
#include "underworld/colors.h"

enum { WIDTH = 320, HEIGHT = 200, AREA = WIDTH * HEIGHT };

static rd_grade probe(const rd_glimpse *file) {
    bool fits = fills_file(file, AREA) && name_ends_with(file->name, ".BYT");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

/* Nothing in the file tells that it is this game's. */
static bool confirm(rd_job *job) {
    rd_reader palettes;
    return rd_companion(job, &palettes, "PALS.DAT");
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_palette palette;
    underworld_choose_palette(job, &palette);
    rd_picture picture = {
        .width = WIDTH, .height = HEIGHT, .palette = &palette, .aspect = ASPECT_320X200};
    rd_begin_picture(job, picture, "image.png");
    rd_copy(&in, AREA);
    rd_end_if_ok(&in);
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(underworld_byt_format, .id = "underworld-byt",
          .description = "Ultima Underworld screen (BYT)",
          .recognition = "*.BYT of 64,000 bytes, in a game that has PALS.DAT",
          .artifacts = "image.png", RD_OPTIONS(palette_options), .probe = probe, .confirm = confirm,
          .decode = decode);
