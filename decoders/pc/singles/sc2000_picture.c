/* The pictures of SimCity 2000: a height, a width and the pixels, in the colours of MINE.PAL. */
#include "shared/names.h"
#include "singles/colors.h"

#define PALETTE_NAME "MINE.PAL"

enum { HEADER_SIZE = 4 };

/* The shape as stored: some files have a mark behind each row, and some a further row that ends
 * the picture. The width is 0 if nothing fits. */
static rd_picture find_shape(uint32_t height, uint32_t width, uint64_t file_size) {
    const rd_picture readings[] = {{.width = width, .height = height},
                                   {.width = width + 1, .height = height},
                                   {.width = width + 1, .height = height + 1}};
    for (size_t i = 0; i < RD_COUNT(readings) && width > 0 && height > 0; i++) {
        if (HEADER_SIZE + (uint64_t)readings[i].width * readings[i].height == file_size) {
            return readings[i];
        }
    }
    return (rd_picture){0};
}

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->head_size > HEADER_SIZE &&
                find_shape(rd_le16(file->head), rd_le16(file->head + 2), file->size).width > 0 &&
                name_ends_with(file->name, ".RAW");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

/* Other programs have such a header too, mostly with the width first. */
static bool confirm(rd_job *job) {
    rd_reader palette;
    return rd_companion(job, &palette, PALETTE_NAME);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint32_t height = rd_u16le(&in);
    uint32_t width = rd_u16le(&in);
    uint32_t stride = find_shape(height, width, rd_size(&in)).width;
    if (stride == 0) {
        rd_fail(&in, RD_CORRUPT, "its sides do not fit its size");
        return;
    }
    rd_palette palette;
    singles_choose_palette(job, &palette, PALETTE_NAME, 0);
    rd_begin_picture(job, (rd_picture){.width = width, .height = height, .palette = &palette},
                     "image.png");
    for (uint32_t y = 0; y < height && rd_ok(&in); y++) {
        rd_copy(&in, width);
        rd_skip(&in, stride - width);
    }
    rd_end_if_ok(&in);
}

RD_FORMAT(singles_sc2000_picture_format, .id = "sc2000-picture",
          .description = "SimCity 2000 picture",
          .recognition = "the extension .RAW, sides that fit its size, and MINE.PAL beside it",
          .artifacts = "image.png", RD_OPTIONS(palette_options), .probe = probe, .confirm = confirm,
          .decode = decode);
