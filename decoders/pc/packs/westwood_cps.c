/* Westwood's CPS: one whole screen, perhaps with its palette. */
#include "packs/westwood.h"
#include "shared/padding.h"
#include "shared/palette_option.h"

enum { WIDTH = 320, HEIGHT = 200, SCREEN_SIZE = WIDTH * HEIGHT };
enum { METHOD_AT = 2, SCREEN_SIZE_AT = 4, PALETTE_SIZE_AT = 8, HEADER_SIZE = 10 };
enum { METHOD_RAW = 0, METHOD_LCW = 4 };

static bool is_header(const uint8_t *header) {
    uint16_t palette_size = rd_le16(header + PALETTE_SIZE_AT);
    return rd_le32(header + SCREEN_SIZE_AT) == SCREEN_SIZE &&
           (palette_size == 0 || palette_size == PALETTE_BYTES);
}

/* The first field is the file's size, which in most games does not count the field itself. */
static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size <= HEADER_SIZE || !is_header(file->head)) {
        return RD_NO;
    }
    uint32_t size = rd_le16(file->head);
    bool is_whole = fills_file(file, size) || fills_file(file, size + 2);
    return is_whole && rd_le16(file->head + METHOD_AT) <= METHOD_LCW ? RD_BY_STRUCTURE : RD_NO;
}

static void read_screen(rd_reader *in, unsigned method, uint8_t *screen) {
    if (method == METHOD_RAW) {
        rd_bytes(in, screen, SCREEN_SIZE);
    } else if (westwood_unpack(in, screen, SCREEN_SIZE) < SCREEN_SIZE) {
        rd_fail(in, RD_CORRUPT, "the packed data ends before the picture does");
    }
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t header[HEADER_SIZE];
    if (!rd_bytes(&in, header, sizeof header) || !is_header(header)) {
        rd_fail(&in, RD_CORRUPT, "the header is not that of a screen of 320 by 200 pixels");
        return;
    }
    unsigned method = rd_le16(header + METHOD_AT);
    if (method != METHOD_RAW && method != METHOD_LCW) {
        rd_fail(&in, RD_UNSUPPORTED, "it is packed by method %u, and not by LCW", method);
        return;
    }
    uint8_t *screen = rd_allocate(job, SCREEN_SIZE);
    if (screen == NULL) {
        return;
    }
    rd_palette palette;
    westwood_read_palette(&in, rd_le16(header + PALETTE_SIZE_AT) != 0, &palette);
    read_screen(&in, method, screen);
    if (rd_ok(&in)) {
        rd_picture picture = {
            .width = WIDTH, .height = HEIGHT, .palette = &palette, .aspect = ASPECT_320X200};
        rd_save_picture(job, picture, screen, "image.png");
        rd_extent(job, rd_tell(&in));
    }
}

RD_FORMAT(packs_westwood_cps_format, .id = "westwood-cps",
          .description = "Westwood screen (Dune II, Eye of the Beholder, Command & Conquer)",
          .recognition = "a header with the file's size and that of a 320x200 screen",
          .artifacts = "image.png", RD_OPTIONS(palette_options), .memory = SCREEN_SIZE,
          .probe = probe, .decode = decode);
