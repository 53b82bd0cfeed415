/* The screens of Aladdin and Cool Spot: a VGA palette, then runs along the rows or the columns. */
#include "shared/columns.h"
#include "shared/palette.h"

#define SIGNATURE "XCOM"

enum {
    WIDTH_AT = 6,
    HEIGHT_AT = 8,
    ORDER_AT = 10,
    DEPTH_AT = 12,
    LEVELS_AT = 14,
    HEADER_SIZE = 16
};
enum { BY_ROWS = 8, BY_COLUMNS = 9, DEPTH = 8, SIDE_MAX = 1024 };
enum { END = 0, LONG_RUN = 0x40, LITERALS = 0x80 };

static bool is_header(const uint8_t *header) {
    unsigned order = rd_le16(header + ORDER_AT);
    return memcmp(header, RD_LITERAL(SIGNATURE)) == 0 &&
           (order == BY_ROWS || order == BY_COLUMNS) && rd_le16(header + DEPTH_AT) == DEPTH &&
           rd_le16(header + LEVELS_AT) == PALETTE_BYTES;
}

static rd_grade probe(const rd_glimpse *file) {
    return file->head_size >= HEADER_SIZE && is_header(file->head) ? RD_BY_MAGIC : RD_NO;
}

static void unpack(rd_reader *in, uint8_t *pixels, size_t room) {
    for (unsigned code = rd_u8(in); code != END; code = rd_u8(in)) {
        size_t count = 1 + (code >= LITERALS   ? code - LITERALS
                            : code >= LONG_RUN ? (code - LONG_RUN) << 8 | rd_u8(in)
                                               : code);
        if (count > room) {
            rd_fail(in, RD_CORRUPT, "a run leaves the picture");
            return;
        }
        if (code >= LITERALS) {
            rd_bytes(in, pixels, count);
        } else {
            memset(pixels, rd_u8(in), count);
        }
        pixels += count;
        room -= count;
    }
    if (room > 0) {
        rd_fail(in, RD_CORRUPT, "the runs end before the picture does");
    }
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t header[HEADER_SIZE];
    rd_bytes(&in, header, sizeof header);
    uint32_t width = rd_le16(header + WIDTH_AT);
    uint32_t height = rd_le16(header + HEIGHT_AT);
    size_t size = (size_t)width * height;
    if (!is_header(header) || size == 0 || rd_max(width, height) > SIDE_MAX) {
        rd_fail(&in, RD_CORRUPT, "the header is not that of a screen of up to 1024x1024");
        return;
    }
    uint8_t levels[PALETTE_BYTES];
    rd_bytes(&in, levels, sizeof levels);
    uint8_t *pixels = rd_allocate(job, size);
    unpack(&in, pixels, size);
    if (!rd_ok(&in)) {
        return;
    }
    rd_palette palette;
    palette_from_vga(&palette, levels, PALETTE_COLORS);
    rd_picture picture = {
        .width = width, .height = height, .palette = &palette, .aspect = ASPECT_320X200};
    if (header[ORDER_AT] == BY_COLUMNS) {
        columns_save_picture(job, picture, pixels, "image.png");
    } else {
        rd_save_picture(job, picture, pixels, "image.png");
    }
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(aladdin_jam_format, .id = "aladdin-jam", .description = "Aladdin or Cool Spot screen",
          .recognition = "the signature XCOM, and a header for 256 colours",
          .artifacts = "image.png", .memory = 2 * RD_MIB, .probe = probe, .decode = decode);
