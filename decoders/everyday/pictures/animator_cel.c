/* The CEL and PIC files of the first Autodesk Animator: a header, a palette and plain pixels. */
#include "shared/palette.h"

#define SIGNATURE "\x19\x91"

enum {
    WIDTH_AT = 2,
    HEIGHT_AT = 4,
    X_AT = 6,
    Y_AT = 8,
    DEPTH_AT = 10,
    PACKING_AT = 11,
    SIZE_AT = 12,
    HEADER_SIZE = 32
};
enum { SIDE_MAX = 4096 };

static bool is_header(const uint8_t *header) {
    uint32_t width = rd_le16(header + WIDTH_AT);
    uint32_t height = rd_le16(header + HEIGHT_AT);
    return memcmp(header, RD_LITERAL(SIGNATURE)) == 0 && width - 1 < SIDE_MAX &&
           height - 1 < SIDE_MAX && header[DEPTH_AT] == 8 && header[PACKING_AT] == 0 &&
           rd_le32(header + SIZE_AT) == width * height;
}

static rd_grade probe(const rd_glimpse *file) {
    return file->head_size >= HEADER_SIZE && is_header(file->head) ? RD_BY_MAGIC : RD_NO;
}

static void save_info(rd_job *job, const uint8_t *header) {
    rd_node info = rd_facts(job);
    rd_put_number(info, "width", rd_le16(header + WIDTH_AT));
    rd_put_number(info, "height", rd_le16(header + HEIGHT_AT));
    rd_put_number(info, "x", (int16_t)rd_le16(header + X_AT));
    rd_put_number(info, "y", (int16_t)rd_le16(header + Y_AT));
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
    rd_picture picture = {.width = rd_le16(header + WIDTH_AT),
                          .height = rd_le16(header + HEIGHT_AT),
                          .palette = &palette,
                          .aspect = ASPECT_320X200};
    uint64_t lacking = rd_le32(header + SIZE_AT) - rd_min(rd_le32(header + SIZE_AT), rd_left(&in));
    rd_begin_picture(job, picture, "image.png");
    rd_copy(&in, rd_le32(header + SIZE_AT) - lacking);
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
