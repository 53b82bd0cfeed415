#include "pictures/dib.h"

#include "shared/aspect.h"
#include "shared/palette.h"

enum { OS2_SHORT_HEADER = 16, OS2_HEADER = 64, HEADER_MAX = 124 };

enum { CORE_AT_WIDTH = 4, CORE_AT_HEIGHT = 6, CORE_AT_PLANES = 8, CORE_AT_BITS = 10 };

enum {
    AT_WIDTH = 4,
    AT_HEIGHT = 8,
    AT_PLANES = 12,
    AT_BITS = 14,
    AT_COMPRESSION = 16,
    AT_X_DENSITY = 24,
    AT_Y_DENSITY = 28,
    AT_COLORS = 32,
    AT_MASKS = 40,
    AT_PROFILE = 112,
    AT_PROFILE_SIZE = 116,
};

enum { NONE, RLE8, RLE4, BITFIELDS, JPEG, PNG, ALPHA_BITFIELDS };
enum { OS2_HUFFMAN = BITFIELDS, OS2_RLE24 = JPEG };

static bool is_header_size(uint32_t size) {
    static const uint8_t sizes[] = {
        DIB_CORE_HEADER, OS2_SHORT_HEADER, DIB_INFO_HEADER, 52, 56, OS2_HEADER, 108, HEADER_MAX};
    for (size_t i = 0; i < RD_COUNT(sizes); i++) {
        if (size == sizes[i]) {
            return true;
        }
    }
    return false;
}

bool pictures_dib_starts(const uint8_t *bytes) {
    uint32_t size = rd_le32(bytes);
    size_t at_planes = size == DIB_CORE_HEADER ? (size_t)CORE_AT_PLANES : (size_t)AT_PLANES;
    return is_header_size(size) && rd_le16(bytes + at_planes) == 1;
}

static size_t color_size(const dib *bitmap) {
    return bitmap->header_size == DIB_CORE_HEADER ? 3 : 4;
}

static void parse_shape(raster *image, const uint8_t *header) {
    if (rd_le32(header) == DIB_CORE_HEADER) {
        image->width = rd_le16(header + CORE_AT_WIDTH);
        image->height = rd_le16(header + CORE_AT_HEIGHT);
        image->bits = rd_le16(header + CORE_AT_BITS);
        return;
    }
    uint32_t height = rd_le32(header + AT_HEIGHT);
    image->is_top_down = height > INT32_MAX;
    image->width = rd_le32(header + AT_WIDTH);
    image->height = image->is_top_down ? 0 - height : height;
    image->bits = rd_le16(header + AT_BITS);
}

/* Most writers state one density for both sides, whatever the screen was. */
static rd_aspect parse_aspect(const raster *image, const uint8_t *header) {
    uint32_t across = rd_le32(header + AT_X_DENSITY);
    uint32_t down = rd_le32(header + AT_Y_DENSITY);
    return across != down && aspect_is_credible(down, across)
               ? (rd_aspect){(uint16_t)down, (uint16_t)across}
               : aspect_of_screen(image->width, image->height);
}

static bool check_shape(const raster *image, const rd_reader *in) {
    const unsigned bits = image->bits;
    if (bits != 1 && bits != 2 && bits != 4 && (bits == 0 || bits > 32 || bits % 8 != 0)) {
        return rd_fail(in, bits == 64 ? RD_UNSUPPORTED : RD_CORRUPT,
                       "pixels of %u bits cannot be read", bits);
    }
    if (image->width == 0 || image->height == 0) {
        return rd_fail(in, RD_CORRUPT, "the picture has no pixels");
    }
    if (rd_max(image->width, image->height) > RASTER_SIDE_MAX) {
        return rd_fail(in, RD_LIMIT, "a side of the picture is longer than %u pixels",
                       (unsigned)RASTER_SIDE_MAX);
    }
    return true;
}

static bool use_runs(dib *bitmap, const rd_reader *in, const char *name, unsigned bits) {
    bitmap->compression = name;
    bitmap->image.coding = RASTER_BMP_RUNS;
    return bitmap->image.bits == bits ||
           rd_fail(in, RD_CORRUPT, "%s does not fit pixels of %u bits", name, bitmap->image.bits);
}

/* The masks are in the header if that is long enough, and otherwise follow it. */
static bool use_masks(dib *bitmap, rd_reader *in, uint8_t *header, size_t count) {
    uint8_t *masks = header + AT_MASKS;
    if (bitmap->header_size == DIB_INFO_HEADER) {
        rd_bytes(in, masks, 4 * count);
    }
    bitmap->compression = "bitfields";
    bitmap->image.masks =
        (color_masks){rd_le32(masks), rd_le32(masks + 4), rd_le32(masks + 8), rd_le32(masks + 12)};
    if (bitmap->image.bits <= 8 || !pictures_masks_valid(bitmap->image.masks)) {
        return rd_fail(in, RD_CORRUPT, "the colour masks do not fit the pixels");
    }
    if (bitmap->image.bits < 32 && bitmap->image.masks.alpha >> bitmap->image.bits != 0) {
        bitmap->image.masks.alpha = 0; /* it lies outside the pixel */
    }
    return rd_ok(in);
}

static bool read_compression(dib *bitmap, rd_reader *in, uint8_t *header) {
    const uint32_t method = rd_le32(header + AT_COMPRESSION);
    if (bitmap->header_size == OS2_HEADER && method == OS2_HUFFMAN) {
        return rd_fail(in, RD_UNSUPPORTED, "OS/2's Huffman coding is not supported");
    }
    if (bitmap->header_size == OS2_HEADER && method == OS2_RLE24) {
        return use_runs(bitmap, in, "rle24", 24);
    }
    switch (method) {
    case NONE:
        return true;
    case RLE8:
        return use_runs(bitmap, in, "rle8", 8);
    case RLE4:
        return use_runs(bitmap, in, "rle4", 4);
    case BITFIELDS:
        return use_masks(bitmap, in, header, RD_RGB);
    case ALPHA_BITFIELDS:
        return use_masks(bitmap, in, header, RD_RGBA);
    case JPEG:
    case PNG:
        return rd_fail(in, RD_UNSUPPORTED, "it holds a %s picture, which is not supported",
                       method == PNG ? "PNG" : "JPEG");
    default:
        return rd_fail(in, RD_UNSUPPORTED, "compression %u is not supported", method);
    }
}

bool pictures_dib_read_header(dib *bitmap, rd_reader *in) {
    rd_reader ahead = *in;
    *bitmap = (dib){.header_size = rd_u32le(&ahead), .compression = "none"};
    if (!is_header_size(bitmap->header_size)) {
        return rd_fail(in, RD_CORRUPT, "no bitmap has a header of %u bytes", bitmap->header_size);
    }
    uint8_t header[HEADER_MAX] = {0}; /* a short one counts as filled up with zeros */
    if (!rd_bytes(in, header, bitmap->header_size)) {
        return false;
    }
    raster *image = &bitmap->image;
    parse_shape(image, header);
    image->has_padded_rows = true;
    image->masks = pictures_usual_masks(image->bits);
    image->aspect = parse_aspect(image, header);

    uint64_t colors = rd_le32(header + AT_COLORS);
    if (colors == 0 && image->bits <= 8) {
        colors = UINT64_C(1) << image->bits;
    }
    bitmap->colors_size = colors * color_size(bitmap);
    bitmap->profile_end =
        (uint64_t)rd_le32(header + AT_PROFILE) + rd_le32(header + AT_PROFILE_SIZE);
    return read_compression(bitmap, in, header) && check_shape(image, in);
}

bool pictures_dib_read_palette(dib *bitmap, rd_reader *in, uint64_t size) {
    rd_reader colors = rd_take(in, size);
    uint64_t stored = size / color_size(bitmap);
    uint32_t used = 1U << rd_min(bitmap->image.bits, 8);
    palette_read_bgr(&colors, &bitmap->image.palette, (uint32_t)rd_min(stored, used),
                     color_size(bitmap));
    bitmap->image.palette.count = used;
    bitmap->has_palette = stored > 0;
    return rd_ok(in);
}
