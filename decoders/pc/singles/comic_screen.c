/* Captain Comic's screens: the size of a plane, and then four planes, each packed in runs. */
#include "shared/names.h"
#include "shared/palette.h"
#include "shared/planes.h"

enum {
    WIDTH = 320,
    HEIGHT = 200,
    PLANES = 4,
    ROW_SIZE = WIDTH / 8,
    PLANE_SIZE = ROW_SIZE * HEIGHT
};
enum { REPEATS = 0x80, LENGTH_MASK = 0x7F };

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->head_size > 2 && rd_le16(file->head) == PLANE_SIZE &&
                name_ends_with(file->name, ".EGA");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static void unpack_plane(rd_reader *in, uint8_t *plane) {
    for (size_t done = 0; done < PLANE_SIZE && rd_ok(in);) {
        unsigned control = rd_u8(in);
        size_t length = control & LENGTH_MASK;
        if (length > PLANE_SIZE - done) {
            rd_fail(in, RD_CORRUPT, "a run passes the end of its plane");
        } else if (control & REPEATS) {
            memset(plane + done, rd_u8(in), length);
        } else {
            rd_bytes(in, plane + done, length);
        }
        done += length;
    }
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    if (rd_u16le(&in) != PLANE_SIZE) {
        rd_fail(&in, RD_UNSUPPORTED, "its planes do not have %d bytes", PLANE_SIZE);
    }
    uint8_t *planes = rd_allocate(job, (uint64_t)PLANES * PLANE_SIZE);
    for (size_t i = 0; i < PLANES && rd_ok(&in); i++) {
        unpack_plane(&in, planes + i * PLANE_SIZE);
    }
    if (!rd_ok(&in)) {
        return;
    }
    rd_palette palette;
    palette_rgbi(&palette);
    rd_picture shape = {
        .width = WIDTH, .height = HEIGHT, .palette = &palette, .aspect = ASPECT_320X200};
    rd_begin_picture(job, shape, "screen.png");
    for (size_t y = 0; y < HEIGHT; y++) {
        uint8_t row[WIDTH];
        merge_bit_planes(row, planes + y * ROW_SIZE, PLANE_SIZE, PLANES, ROW_SIZE);
        rd_write(job, row, sizeof row);
    }
    rd_end(job);
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(singles_comic_screen_format, .id = "comic-screen",
          .description = "Captain Comic full-screen picture",
          .recognition = "the extension .EGA, and a first word of 8,000", .artifacts = "screen.png",
          .memory = PLANES * PLANE_SIZE, .probe = probe, .decode = decode);
