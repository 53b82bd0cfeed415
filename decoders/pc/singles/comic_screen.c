/* Captain Comic's screens: the size of a plane, and then four planes, each packed in runs. */
#include "shared/ega.h"
#include "shared/names.h"
#include "shared/palette.h"

enum { REPEATS = 0x80, LENGTH_MASK = 0x7F };

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->head_size > 2 && rd_le16(file->head) == EGA_PLANE_SIZE &&
                name_ends_with(file->name, ".EGA");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static void unpack_plane(rd_reader *in, uint8_t *plane) {
    for (size_t done = 0; done < EGA_PLANE_SIZE && rd_ok(in);) {
        unsigned control = rd_u8(in);
        size_t length = control & LENGTH_MASK;
        if (length > EGA_PLANE_SIZE - done) {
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
    if (rd_u16le(&in) != EGA_PLANE_SIZE) {
        rd_fail(&in, RD_UNSUPPORTED, "its planes do not have %d bytes", EGA_PLANE_SIZE);
    }
    uint8_t *planes = rd_allocate(job, (uint64_t)EGA_PLANES * EGA_PLANE_SIZE);
    for (size_t i = 0; i < EGA_PLANES && rd_ok(&in); i++) {
        unpack_plane(&in, planes + i * EGA_PLANE_SIZE);
    }
    if (!rd_ok(&in)) {
        return;
    }
    rd_palette palette;
    palette_rgbi(&palette);
    ega_save_screen(job, planes, EGA_PLANE_SIZE, EGA_HEIGHT, &palette);
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(singles_comic_screen_format, .id = "comic-screen",
          .description = "Captain Comic full-screen picture",
          .recognition = "the extension .EGA, and a first word of 8,000", .artifacts = "screen.png",
          .memory = EGA_PLANES * EGA_PLANE_SIZE, .probe = probe, .decode = decode);
