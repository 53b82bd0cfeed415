/* The screens of Worms: bare rows of 320 pixels, whose colours are in the WCT of the same name. */
#include "shared/aspect.h"
#include "shared/names.h"
#include "singles/colors.h"

enum { WIDTH = 320, HEIGHT_STEP = 8, LEAST_HEIGHT = 160, MOST_HEIGHT = 240, COLOR_LEAD = 1 };

static bool is_screen_size(uint64_t size) {
    uint64_t height = size / WIDTH;
    return size % WIDTH == 0 && height % HEIGHT_STEP == 0 && height >= LEAST_HEIGHT &&
           height <= MOST_HEIGHT;
}

static rd_grade probe(const rd_glimpse *file) {
    return is_screen_size(file->size) && name_ends_with(file->name, ".WRW") ? RD_BY_STRUCTURE
                                                                            : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    if (!is_screen_size(rd_size(&in))) {
        rd_fail(&in, RD_UNSUPPORTED, "it does not have the size of a screen");
        return;
    }
    rd_palette palette;
    singles_choose_palette(job, &palette, name_with_extension(job, "WCT").chars, COLOR_LEAD);
    uint32_t height = (uint32_t)rd_size(&in) / WIDTH;
    rd_picture shape = {.width = WIDTH,
                        .height = height,
                        .palette = &palette,
                        .aspect = aspect_of_screen(WIDTH, height)};
    rd_begin_picture(job, shape, "screen.png");
    rd_copy(&in, rd_size(&in));
    rd_end_if_ok(&in);
}

RD_FORMAT(singles_worms_screen_format, .id = "worms-screen", .description = "Worms screen",
          .recognition = "the extension .WRW, and 160 to 240 rows of 320 bytes, in eights",
          .artifacts = "screen.png", RD_OPTIONS(palette_options), .probe = probe, .decode = decode);
