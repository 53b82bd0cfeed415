/* A bare screen of mode 13h, or the four planes of an unchained one,
 * perhaps with its palette before or behind it. */
#include "pictures/raw_pixels.h"
#include "shared/names.h"
#include "shared/palette_clues.h"
#include "shared/palette_option.h"
#include "shared/planes.h"
#include "shared/rows.h"

enum { FULL_SIZE = MODE_13H_SIZE + PALETTE_BYTES };
enum { PLANE_SIZE = MODE_13H_SIZE / 4, PLANE_WIDTH = MODE_13H_WIDTH / 4 };

typedef enum palette_place { NOWHERE, AT_HEAD, AT_TAIL } palette_place;

static unsigned count_clues(const uint8_t *levels) {
    if (!vga_levels_valid(levels, PALETTE_BYTES) || !palette_has_many_colors(levels)) {
        return 0;
    }
    return 1U + palette_comes_in_threes(levels) + palette_gets_bright(levels);
}

/* The top rows of a picture can be low bytes too, so the likelier end wins. */
static palette_place find_palette(const uint8_t *file, uint64_t size) {
    if (size != FULL_SIZE) {
        return NOWHERE;
    }
    unsigned head_clues = count_clues(file);
    if (count_clues(file + MODE_13H_SIZE) > head_clues) {
        return AT_TAIL;
    }
    return head_clues > 0 ? AT_HEAD : NOWHERE;
}

static const uint8_t *pixels_of(const uint8_t *file, palette_place place) {
    return place == AT_HEAD ? file + PALETTE_BYTES : file;
}

static uint32_t count_differences(const uint8_t *pixels, size_t count, size_t gap) {
    uint32_t differences = 0;
    for (size_t i = 0; i < count; i++) {
        differences += pixels[i] != pixels[i + gap];
    }
    return differences;
}

/* How many pixels differ from those about this far on. Dithering shifts the best match by one. */
static uint64_t least_difference(const uint8_t *pixels, size_t distance) {
    enum { COMPARED = 63000 };
    uint64_t least = COMPARED;
    for (size_t gap = distance - 1; gap <= distance + 1; gap++) {
        least = rd_min(least, count_differences(pixels, COMPARED, gap));
    }
    return least;
}

/* In planes, as Cannon Fodder has them, a pixel's neighbours lie a plane and a plane's row further
 * on. Both are then more like it than what lies 320 on, which is four rows down. */
static bool is_in_planes(const uint8_t *pixels) {
    enum { COMPARED = MODE_13H_SIZE - PLANE_SIZE };
    uint32_t by_rows = count_differences(pixels, COMPARED, MODE_13H_WIDTH);
    return count_differences(pixels, COMPARED, PLANE_SIZE) < by_rows &&
           count_differences(pixels, COMPARED, PLANE_WIDTH) < by_rows;
}

/* A pixel is more like the one below it than like those to either side of that. */
static bool has_rows(const uint8_t *pixels) {
    enum { ASIDE = 8, PERCENT = 98 };
    uint64_t aside = rd_min(least_difference(pixels, MODE_13H_WIDTH - ASIDE),
                            least_difference(pixels, MODE_13H_WIDTH + ASIDE));
    return UINT64_C(100) * least_difference(pixels, MODE_13H_WIDTH) < PERCENT * aside;
}

/* The starts of many longer files have such rows, so the size must be exact. */
static rd_grade probe(const rd_glimpse *file) {
    palette_place place = find_palette(file->head, file->size);
    bool has_size = file->size == MODE_13H_SIZE || place != NOWHERE;
    return has_size && has_rows(pixels_of(file->head, place)) ? RD_BY_GUESS : RD_NO;
}

static bool open_namesake(rd_job *job, rd_reader *in, const char *extension) {
    return rd_companion(job, in, "%s", name_with_extension(job, extension).chars) &&
           rd_size(in) == PALETTE_BYTES;
}

/* Photoshop's RAW has its colours in an ACT, as in Terminal Velocity. */
static bool borrow_palette(rd_job *job, rd_palette *palette) {
    rd_reader in;
    if (palette_from_option(job, palette) ||
        (open_namesake(job, &in, "PAL") && palette_accept_vga(&in, palette)) ||
        (open_namesake(job, &in, "ACT") &&
         palette_read_colors(&in, palette, PALETTE_COLORS, 3) > 0)) {
        return true;
    }
    palette_grey(palette);
    rd_missing(job, name_with_extension(job, "PAL").chars, "colours");
    return false;
}

static const char *choose_palette(rd_job *job, const uint8_t *file, palette_place place,
                                  rd_palette *palette) {
    if (place == NOWHERE) {
        return borrow_palette(job, palette) ? "companion" : "grey";
    }
    palette_from_vga(palette, place == AT_HEAD ? file : file + MODE_13H_SIZE, PALETTE_COLORS);
    return place == AT_HEAD ? "head" : "tail";
}

/* Gives the name of the layout, as `raw-picture` knows it. */
static const char *write_pixels(rd_job *job, const uint8_t *pixels) {
    if (!is_in_planes(pixels)) {
        rd_write(job, pixels, MODE_13H_SIZE);
        return "packed";
    }
    for (size_t y = 0; y < MODE_13H_HEIGHT; y++) {
        uint8_t row[MODE_13H_WIDTH];
        merge_byte_planes(row, pixels + y * PLANE_WIDTH, PLANE_SIZE, PLANE_WIDTH);
        rd_write(job, row, sizeof row);
    }
    return "mode-x";
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t *file = rd_allocate(job, FULL_SIZE);
    if (file == NULL) {
        return;
    }
    rows_read_at(&in, 0, file, FULL_SIZE);
    palette_place place = find_palette(file, rd_size(&in));
    rd_palette palette;
    const char *palette_source = choose_palette(job, file, place, &palette);
    if (!rd_need(&in, 1)) {
        return;
    }
    rd_picture picture = {.width = MODE_13H_WIDTH,
                          .height = MODE_13H_HEIGHT,
                          .palette = &palette,
                          .aspect = ASPECT_320X200};
    rd_begin_picture(job, picture, "image.png");
    const char *layout = write_pixels(job, pixels_of(file, place));
    rd_end(job);
    rd_node info = rd_facts(job);
    rd_put_number(info, "width", picture.width);
    rd_put_number(info, "height", picture.height);
    rd_put_string(info, "palette", palette_source);
    rd_put_string(info, "layout", layout);
    rd_save_facts(info, "info.json");
    rd_need(&in, MODE_13H_SIZE);
    rd_extent(job, place == NOWHERE ? MODE_13H_SIZE : FULL_SIZE);
}

RD_FORMAT(pictures_vga_screen_format, .id = "vga-screen",
          .description = "Bare VGA screen of 320x200 in 256 colours",
          .recognition = "64,000 bytes, or 64,768 with a palette at one end, in which each row of "
                         "320 is like the next",
          .artifacts = "image.png, info.json", RD_OPTIONS(palette_options), .memory = FULL_SIZE,
          .probe = probe, .decode = decode);
