/* The CEL and PIC files of the first Autodesk Animator: a header, a palette and plain pixels. */
#include "shared/palette.h"

#define SIGNATURE "\x19\x91"

enum { WIDTH = 2, HEIGHT = 4, X = 6, Y = 8, DEPTH = 10, PACKING = 11, SIZE = 12, HEADER_SIZE = 32 };
enum { SIDE_MAX = 4096 };

static bool is_header(const uint8_t *header) {
    uint32_t width = rd_le16(header + WIDTH);
    uint32_t height = rd_le16(header + HEIGHT);
    return memcmp(header, RD_LITERAL(SIGNATURE)) == 0 && width - 1 < SIDE_MAX &&
           height - 1 < SIDE_MAX && header[DEPTH] == 8 && header[PACKING] == 0 &&
           rd_le32(header + SIZE) == width * height;
}

static rd_grade probe(const rd_glimpse *file) {
    return file->head_size >= HEADER_SIZE && is_header(file->head) ? RD_BY_MAGIC : RD_NO;
}

static void save_info(rd_job *job, const uint8_t *header) {
    rd_node info = rd_facts(job);
    rd_put_number(info, "width", rd_le16(header + WIDTH));
    rd_put_number(info, "height", rd_le16(header + HEIGHT));
    rd_put_number(info, "x", (int16_t)rd_le16(header + X));
    rd_put_number(info, "y", (int16_t)rd_le16(header + Y));
    rd_save_facts(info, "info.json");
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t header[HEADER_SIZE];
    if (!rd_bytes(&in, header, sizeof header) || !is_header(header)) {
        rd_fail(&in, RD_CORRUPT, "the header is not that of an Animator picture");
    }
    uint8_t levels[PALETTE_BYTES];
    if (!rd_bytes(&in, levels, sizeof levels)) {
        return;
    }
    rd_palette palette;
    palette_from_vga(&palette, levels, PALETTE_COLORS);
    rd_picture picture = {.width = rd_le16(header + WIDTH),
                          .height = rd_le16(header + HEIGHT),
                          .palette = &palette,
                          .aspect = ASPECT_320X200};
    uint64_t lacking = rd_le32(header + SIZE) - rd_min(rd_le32(header + SIZE), rd_left(&in));
    rd_begin_picture(job, picture, "image.png");
    rd_copy(&in, rd_le32(header + SIZE) - lacking);
    rd_fill(job, 0, lacking);
    rd_end(job);
    rd_need(&in, lacking);
    save_info(job, header);
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(pictures_animator_cel_format, .id = "animator-cel",
          .description = "Autodesk Animator picture (CEL, PIC)",
          .recognition = "the bytes 19 91, and sides that agree with the stated size",
          .artifacts = "image.png, info.json", .probe = probe, .decode = decode);
