/* Windows icons and cursors: a table of images, each a PNG or else a bare bitmap of twice the
 * height, whose colours a mask of one bit follows. */
#include "pictures/dib.h"
#include "shared/names.h"
#include "shared/part.h"

#define PNG_SIGNATURE "\x89PNG"

enum { AT_TYPE = 2, AT_COUNT = 4, HEADER_SIZE = 6 };
enum { ENTRY_AT_SIZE = 8, ENTRY_AT_OFFSET = 12, ENTRY_SIZE = 16 };
enum { ICON = 1, CURSOR = 2, COUNT_MAX = 64, SIDE_MAX = 512 };

static bool is_header(const uint8_t *header) {
    unsigned type = rd_le16(header + AT_TYPE);
    unsigned count = rd_le16(header + AT_COUNT);
    return rd_le16(header) == 0 && (type == ICON || type == CURSOR) && count >= 1 &&
           count <= COUNT_MAX;
}

/* Only its name tells a file that is cut short, or whose table has wrong sizes. */
static rd_grade probe(const rd_glimpse *file) {
    static const char *const names[] = {"*.ICO", "*.CUR"};
    if (file->head_size < HEADER_SIZE || !is_header(file->head)) {
        return RD_NO;
    }
    const size_t table_end = HEADER_SIZE + (size_t)ENTRY_SIZE * rd_le16(file->head + AT_COUNT);
    if (table_end > file->head_size) {
        return RD_NO;
    }
    bool is_whole = true;
    for (size_t at = HEADER_SIZE; at < table_end; at += ENTRY_SIZE) {
        uint64_t size = rd_le32(file->head + at + ENTRY_AT_SIZE);
        uint64_t offset = rd_le32(file->head + at + ENTRY_AT_OFFSET);
        if (offset < table_end) {
            return RD_NO;
        }
        is_whole &= size >= DIB_INFO_HEADER && offset + size <= file->size;
    }
    return is_whole || name_is_among(file->name, names, RD_COUNT(names)) ? RD_BY_STRUCTURE : RD_NO;
}

static bool confirm(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_seek(&in, HEADER_SIZE + ENTRY_AT_OFFSET);
    rd_seek(&in, rd_u32le(&in));
    return rd_accept(&in, RD_LITERAL(PNG_SIGNATURE)) || rd_u32le(&in) == DIB_INFO_HEADER;
}

static bool read_bitmap(dib *bitmap, rd_reader *in) {
    if (!pictures_dib_read_header(bitmap, in)) {
        return false;
    }
    raster *image = &bitmap->image;
    image->height /= 2;
    if (image->coding != RASTER_PLAIN || image->is_top_down || image->height == 0) {
        return rd_fail(in, RD_CORRUPT, "its bitmap is not laid out as an icon's");
    }
    if (rd_max(image->width, image->height) > SIDE_MAX) {
        return rd_fail(in, RD_LIMIT, "a side is longer than %u pixels", (unsigned)SIDE_MAX);
    }
    return pictures_dib_read_palette(bitmap, in, bitmap->colors_size) && rd_need(in, 1);
}

/* Gives RGBA, whose alpha means something only if `color` has a mask for it. */
static void color_row(const raster *image, const true_color *color, rd_color *row,
                      const uint8_t *stored, uint32_t cpu) {
    uint8_t bytes[RD_RGBA * SIDE_MAX + ROW_SPARE];
    if (image->bits > 8) {
        pictures_true_color_row(color, bytes, stored, image->width, cpu);
        for (size_t x = 0; x < image->width; x++) {
            memcpy(&row[x], bytes + color->pixels * x, sizeof *row);
        }
        return;
    }
    if (image->bits < 8) {
        row_from_packed(bytes, stored, image->bits, image->width, cpu);
        stored = bytes;
    }
    for (size_t x = 0; x < image->width; x++) {
        row[x] = image->palette.colors[stored[x]];
    }
}

/* The colour is kept: where it is not black, Windows inverts the screen. */
static void mask_row(rd_color *row, const uint8_t *mask, size_t width) {
    for (size_t x = 0; x < width; x++) {
        row[x].alpha = mask[x / 8] << x % 8 & 0x80 ? 0 : UINT8_MAX;
    }
}

static void save_bitmap(raster *image, rd_reader *in, unsigned number) {
    rd_job *job = in->job;
    const size_t stride = pictures_raster_stride(image);
    const size_t colors_size = stride * image->height;
    const size_t mask_stride = 4 * (size_t)rd_groups(image->width, 32);
    const size_t mask_size = mask_stride * image->height;
    uint8_t *colors = rd_allocate(job, colors_size + mask_size);
    if (colors == NULL) {
        return;
    }
    uint8_t *mask = colors + colors_size;
    rows_read(in, colors, colors_size);
    /* With alpha of its own an icon needs no mask, and some writers leave that out. */
    const bool has_alpha = image->bits == 32 && pictures_any_alpha(colors, colors_size, RD_RGBA);
    if (!has_alpha) {
        rows_read(in, mask, mask_size);
    }
    true_color color;
    image->masks.alpha =
        has_alpha ? ~(image->masks.red | image->masks.green | image->masks.blue) : 0;
    pictures_true_color_init(&color, image->bits, image->masks);

    rd_picture picture = {.width = image->width, .height = image->height, .pixels = RD_RGBA};
    rd_begin_picture(job, picture, "icons/%02u.png", number);
    for (size_t y = image->height; y-- > 0;) {
        rd_color row[SIDE_MAX];
        color_row(image, &color, row, colors + y * stride, job->cpu);
        if (!has_alpha) {
            mask_row(row, mask + y * mask_stride, image->width);
        }
        rd_write(job, row, image->width * sizeof *row);
    }
    rd_end(job);
    rd_release(job, colors);
}

static bool save_png(rd_reader *in, uint32_t size, unsigned number) {
    rd_text name = rd_print("icons/%02u.bin", number);
    if (rd_need(in, size) && rd_open_member(in->job, (rd_member){.artifact = name.chars})) {
        rd_copy(in, size);
        rd_end_if_ok(in);
    }
    return rd_ok(in);
}

/* The table's sides and depths are often wrong, so only the bitmap's own header counts. False
 * if nothing could be kept. */
static bool save_image(const rd_reader *file, const uint8_t *entry, unsigned number,
                       rd_node facts) {
    const uint32_t offset = rd_le32(entry + ENTRY_AT_OFFSET);
    const uint32_t size = rd_le32(entry + ENTRY_AT_SIZE);
    rd_fault fault;
    rd_reader in = rd_attempt(file, &fault);
    rd_seek(&in, offset);
    rd_reader ahead = in;
    const bool is_png = rd_accept(&ahead, RD_LITERAL(PNG_SIGNATURE));
    rd_put_bool(facts, "png", is_png);
    dib bitmap;
    const bool is_kept = is_png ? save_png(&in, size, number) : read_bitmap(&bitmap, &in);
    if (is_kept && !is_png) {
        rd_put_number(facts, "width", bitmap.image.width);
        rd_put_number(facts, "height", bitmap.image.height);
        rd_put_number(facts, "bits", bitmap.image.bits);
        save_bitmap(&bitmap.image, &in, number);
    }
    part_settle(&in, "image %u", number);
    rd_extent(in.job, rd_max(rd_tell(&in), rd_min((uint64_t)offset + size, rd_size(&in))));
    return is_kept;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t header[HEADER_SIZE];
    if (!rd_bytes(&in, header, sizeof header) || !is_header(header)) {
        rd_fail(&in, RD_CORRUPT, "it does not start as an icon or cursor of 1 to %u images",
                (unsigned)COUNT_MAX);
        return;
    }
    rd_node facts = rd_facts(job);
    rd_node images = rd_put_list(facts, "images");
    uint8_t entry[ENTRY_SIZE];
    bool has_image = false;
    for (unsigned i = 0; i < rd_le16(header + AT_COUNT) && rd_bytes(&in, entry, sizeof entry);
         i++) {
        has_image |= save_image(&in, entry, i, rd_put_record(images, NULL));
    }
    if (has_image) {
        rd_save_facts(facts, "info.json");
    }
}

RD_FORMAT(pictures_ico_format, .id = "ico", .flags = RD_HAS_MEMBERS,
          .description = "Windows icon or cursor",
          .recognition = "a table of 1 to 64 images, the first of which is a bitmap or a PNG",
          .artifacts = "icons/NN.png, or icons/NN.bin for a PNG; info.json",
          .memory = (RD_RGBA + 1) * SIDE_MAX * SIDE_MAX, .probe = probe, .confirm = confirm,
          .decode = decode);
