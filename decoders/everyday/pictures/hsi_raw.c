/* HSI Raw, Image Alchemy's own format: a big-endian header, a palette and plain pixels. */
#include "shared/aspect.h"
#include "shared/palette.h"

#define SIGNATURE "mhwanh"

enum { VERSION_AT = 6, WIDTH_AT = 8, HEIGHT_AT = 10, COLORS_AT = 12, VARIANT_AT = 20 };
enum { HEADER_SIZE = 32, VERSION = 4 };

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE "\0")) ? RD_BY_MAGIC : RD_NO;
}

static bool check_indices(rd_reader pixels, uint32_t colors) {
    uint8_t highest = 0;
    while (colors < PALETTE_COLORS && rd_more(&pixels)) {
        rd_span chunk = rd_chunk(&pixels, RD_BORROW_MAX);
        for (size_t i = 0; i < chunk.size; i++) {
            highest = (uint8_t)rd_max(highest, chunk.data[i]);
        }
    }
    return highest < colors || rd_fail(&pixels, RD_CORRUPT, "a pixel lies beyond the palette");
}

/* A file that is cut short keeps its whole rows. */
static void save_rows(rd_reader *in, rd_picture picture, uint32_t colors) {
    uint64_t row_size = (uint64_t)picture.width * picture.pixels;
    uint64_t size = row_size * picture.height;
    picture.height = (uint32_t)rd_min(picture.height, rd_left(in) / row_size);
    rd_reader rows = rd_slice(in, rd_tell(in), row_size * picture.height);
    if (picture.height > 0 && (colors == 0 || check_indices(rows, colors))) {
        rd_begin_picture(in->job, picture, "image.png");
        rd_copy(&rows, rd_size(&rows));
        rd_end_if_ok(&rows);
    }
    rd_skip(in, size);
    rd_extent(in->job, rd_tell(in));
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t header[HEADER_SIZE];
    rd_bytes(&in, header, sizeof header);
    uint32_t width = rd_be16(header + WIDTH_AT);
    uint32_t height = rd_be16(header + HEIGHT_AT);
    uint32_t colors = rd_be16(header + COLORS_AT);
    rd_palette palette;
    rd_picture picture = {.width = width,
                          .height = height,
                          .pixels = colors > 0 ? RD_INDEXED : RD_RGB,
                          .palette = colors > 0 ? &palette : NULL,
                          .aspect = aspect_if_320x200(width, height)};
    /* Packing and alpha are stated here, unless the header's second half is a stale copy of a
     * first half, as Tennis Elbow's tool left it. */
    bool is_plain = rd_be32(header + VARIANT_AT) == 0 ||
                    memcmp(header + HEADER_SIZE / 2, RD_LITERAL(SIGNATURE)) == 0;
    if (rd_be16(header + VERSION_AT) != VERSION || !is_plain) {
        rd_fail(&in, RD_UNSUPPORTED, "only version 4 without packing or alpha is supported");
    } else if (width == 0 || height == 0 || colors > PALETTE_COLORS) {
        rd_fail(&in, RD_CORRUPT, "the header gives no size, or over 256 colours");
    } else {
        palette_read_colors(&in, &palette, colors, 3);
        save_rows(&in, picture, colors);
    }
}

RD_FORMAT(pictures_hsi_raw_format, .id = "hsi-raw", .description = "HSI Raw picture",
          .recognition = "the signature mhwanh", .artifacts = "image.png", .probe = probe,
          .decode = decode);
