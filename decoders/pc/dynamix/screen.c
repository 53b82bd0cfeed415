/* Dynamix's SCR: files: one picture, of 320x200 unless DIM: says otherwise. */
#include "palette.h"
#include "pixels.h"
#include "shared/aspect.h"
#include "shared/palette_option.h"

#define TAG "SCR:"

static rd_grade probe(const rd_glimpse *file) {
    return dynamix_probe(file, TAG);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_reader chunks = dynamix_open(&in, TAG);
    rd_palette palette;
    rd_picture picture = {.width = 320, .height = 200, .palette = &palette};
    rd_reader sides;
    if (dynamix_find(chunks, "DIM:", &sides)) {
        picture.width = rd_u16le(&sides);
        picture.height = rd_u16le(&sides);
    }
    picture.aspect = aspect_of_screen(picture.width, picture.height);
    size_t area = (size_t)picture.width * picture.height;
    const uint8_t *pixels = dynamix_load_pixels(chunks, area);
    if (pixels != NULL) {
        dynamix_choose_palette(job, (rd_span){pixels, area}, &palette);
        rd_save_picture(job, picture, pixels, "image.png");
        rd_extent(job, rd_tell(&in));
    }
}

RD_FORMAT(dynamix_screen_format, .id = "dynamix-screen", .description = "Dynamix screen",
          .recognition = "the tag SCR: around further chunks", .artifacts = "image.png",
          RD_OPTIONS(palette_options), .memory = DYNAMIX_MEMORY, .probe = probe, .decode = decode);
