/* Its section has the colours, and then four bands of three bit planes, packed in runs. */
#include "special.h"

#include "shared/palette.h"
#include "shared/planes.h"

enum {
    COLORS_SIZE = 40, /* for the VGA, and then for the EGA */
    BAND_ROWS = 40,
    PLANES = 3,
    ROW_SIZE = LEMMINGS_SPECIAL_WIDTH / 8,
    PLANE_SIZE = ROW_SIZE * BAND_ROWS,
    BAND_SIZE = PLANES * PLANE_SIZE,
    END_OF_BAND = 0x80,
};

static void unpack_band(rd_reader *in, uint8_t *band) {
    size_t done = 0;
    for (unsigned control = rd_u8(in); control != END_OF_BAND && rd_ok(in); control = rd_u8(in)) {
        size_t count = control < END_OF_BAND ? control + 1 : 257 - control;
        if (count > BAND_SIZE - done) {
            rd_fail(in, RD_CORRUPT, "a run passes the end of its band");
        } else if (control < END_OF_BAND) {
            rd_bytes(in, band + done, count);
        } else {
            memset(band + done, rd_u8(in), count);
        }
        done += count;
    }
    if (done != BAND_SIZE) {
        rd_fail(in, RD_CORRUPT, "a band ends early");
    }
}

bool lemmings_draw_special(rd_reader *file, uint8_t *pixels, size_t stride, rd_palette *palette) {
    rd_span section = lemmings_load_section(file);
    rd_source storage;
    rd_reader in = rd_over(file, &storage, section.data, section.size);
    uint8_t colors[COLORS_SIZE];
    rd_bytes(&in, colors, sizeof colors);
    lemmings_set_colors(palette, colors);
    uint8_t band[BAND_SIZE] = {0};
    for (size_t y = 0; y < LEMMINGS_HEIGHT && rd_ok(&in); y++) {
        if (y % BAND_ROWS == 0) {
            unpack_band(&in, band);
        }
        uint8_t *row = pixels + y * stride;
        merge_bit_planes(row, band + y % BAND_ROWS * ROW_SIZE, PLANE_SIZE, PLANES, ROW_SIZE);
        for (size_t x = 0; x < LEMMINGS_SPECIAL_WIDTH; x++) {
            row[x] = row[x] != 0 ? row[x] | LEMMINGS_OWN_COLORS : LEMMINGS_CLEAR;
        }
    }
    return rd_ok(&in);
}

static rd_grade probe(const rd_glimpse *file) {
    bool fits = lemmings_first_size(file) > 0 && rd_name_matches(file->name, "VGASPEC#.DAT");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_palette palette = {.count = LEMMINGS_CLEAR + 1};
    rd_picture picture = {.width = LEMMINGS_SPECIAL_WIDTH,
                          .height = LEMMINGS_HEIGHT,
                          .palette = &palette,
                          .aspect = ASPECT_320X200};
    uint8_t *pixels = rd_allocate(job, (uint64_t)picture.width * picture.height);
    if (lemmings_draw_special(&in, pixels, picture.width, &palette)) {
        rd_save_picture(job, picture, pixels, "image.png");
        rd_extent(job, rd_tell(&in));
    }
}

RD_FORMAT(lemmings_special_format, .id = "lemmings-special",
          .description = "Lemmings painted terrain",
          .recognition = "a packed section, in a file named VGASPECn.DAT", .artifacts = "image.png",
          .memory = LEMMINGS_MEMORY, .probe = probe, .decode = decode);
