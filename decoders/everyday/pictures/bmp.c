/* Windows and OS/2 bitmaps: a file header, a bitmap's header, a palette, and rows from the bottom.
 */
#include "pictures/dib.h"
#include "pictures/stand_in_palette.h"
#include "shared/names.h"

#define SIGNATURE "BM"

enum {
    AT_FILE_SIZE = 2,
    AT_PIXELS_OFFSET = 10,
    FILE_HEADER_SIZE = 14,
    PROBED_SIZE = FILE_HEADER_SIZE + 16,
    PADDING_MAX = 3, /* of a row, and of a file that Photoshop wrote */
};

static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size < PROBED_SIZE) {
        return RD_NO;
    }
    if (rd_head_has(file, 0, RD_LITERAL(SIGNATURE))) {
        return pictures_dib_starts(file->head + FILE_HEADER_SIZE) ? RD_BY_MAGIC : RD_NO;
    }
    return pictures_dib_starts(file->head) && name_ends_with(file->name, ".DIB") ? RD_BY_STRUCTURE
                                                                                 : RD_NO;
}

/* Some writers forget the palette in the pixels' offset. Others write no palette. */
static bool has_room_for_palette(const dib *bitmap, const rd_reader *in) {
    const raster *image = &bitmap->image;
    uint64_t rows_size = (uint64_t)pictures_raster_stride(image) * image->height;
    return image->coding != RASTER_PLAIN ||
           rd_left(in) + PADDING_MAX >= bitmap->colors_size + rows_size;
}

static uint32_t file_field(const rd_reader *file, uint64_t offset) {
    rd_reader field = rd_at(file, offset);
    return rd_u32le(&field);
}

/* Reads all that precedes the pixels, which cut the palette short if they start inside it. Some
 * writers leave their offset 0, and a bare bitmap has none: then they follow the palette. */
static bool read_front(dib *bitmap, rd_reader *in) {
    uint64_t header_offset = 0;
    uint64_t pixels_offset = 0;
    if (rd_accept(in, RD_LITERAL(SIGNATURE))) {
        rd_seek(in, AT_PIXELS_OFFSET);
        pixels_offset = rd_u32le(in);
        header_offset = FILE_HEADER_SIZE;
    }
    if (!pictures_dib_read_header(bitmap, in)) {
        return false;
    }
    bitmap->profile_end += header_offset;
    if (pixels_offset == 0 || (pixels_offset == rd_tell(in) && has_room_for_palette(bitmap, in))) {
        pixels_offset = rd_tell(in) + bitmap->colors_size;
    }
    if (pixels_offset < rd_tell(in)) {
        return rd_fail(in, RD_CORRUPT, "the pixels start inside the header");
    }
    uint64_t palette_size = rd_min(bitmap->colors_size, pixels_offset - rd_tell(in));
    return pictures_dib_read_palette(bitmap, in, palette_size) && rd_seek(in, pixels_offset) &&
           rd_need(in, 1);
}

static uint64_t end_of(const dib *bitmap, const rd_reader *file, uint64_t pixels_end) {
    return bitmap->profile_end <= rd_size(file) ? rd_max(pixels_end, bitmap->profile_end)
                                                : pixels_end;
}

static void save_facts(rd_job *job, const dib *bitmap) {
    rd_node facts = rd_facts(job);
    rd_put_number(facts, "width", bitmap->image.width);
    rd_put_number(facts, "height", bitmap->image.height);
    rd_put_number(facts, "bits", bitmap->image.bits);
    rd_put_number(facts, "header_size", bitmap->header_size);
    rd_put_string(facts, "compression", bitmap->compression);
    rd_save_facts(facts, "info.json");
}

static bool complete_palette(rd_job *job, dib *bitmap) {
    raster *image = &bitmap->image;
    if (bitmap->has_palette || image->bits > 8) {
        return true;
    }
    return stand_in_palette(job, &image->palette, image->bits);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    dib bitmap;
    if (read_front(&bitmap, &in) && complete_palette(job, &bitmap)) {
        rd_extent(job, end_of(&bitmap, &in, pictures_raster_save(&bitmap.image, &in)));
        save_facts(job, &bitmap);
    }
}

/* Programs keep bare headers for their screenshots, and other bytes follow those as pixels would.
 * So the file's stated size, which decoding ignores, must here agree with where the pixels end. */
static uint64_t measure(rd_job *job, uint64_t offset) {
    rd_reader file = rd_input(job);
    rd_reader rest = rd_from(&file, offset);
    rd_reader in = rd_slice(&rest, 0, file_field(&rest, AT_FILE_SIZE));
    dib bitmap;
    if (!read_front(&bitmap, &in) || !pictures_raster_skip(&bitmap.image, &in)) {
        return 0;
    }
    return rd_size(&in) - end_of(&bitmap, &in, rd_tell(&in)) <= PADDING_MAX ? rd_size(&in) : 0;
}

RD_FORMAT(pictures_bmp_format, .id = "bmp",
          .description = "Windows or OS/2 bitmap: 1 to 32 bits, plain or run-length coded",
          .recognition = "BM or the name *.DIB, and a header of a known size with one plane",
          .artifacts = "image.png, info.json", .memory = RASTER_MEMORY, RD_OPTIONS(palette_options),
          .probe = probe, .decode = decode);

/* The reserved fields are zeros, as are the high bytes of the pixels' offset and the header's size.
 */
RD_CARVER(pictures_bmp_carver, RD_SIGNATURE(SIGNATURE "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"),
          .mask = "\xFF\xFF\0\0\0\0\xFF\xFF\xFF\xFF\0\0\xFF\xFF\x83\xFF\xFF\xFF",
          .extension = "bmp", .format = "bmp", .measure = measure);
