#include "pictures/gif_pixels.h"

#include "shared/palette.h"

static size_t pixel_count(const gif_image *image) {
    return (size_t)image->width * image->height;
}

bool gif_check_size(const gif_image *image) {
    if (pixel_count(image) > GIF_PIXELS_MAX || rd_size(&image->data) > GIF_PACKED_MAX) {
        return rd_fail(&image->data, RD_LIMIT,
                       "an image of %ux%u is too large: it may have %u pixels and %u packed bytes",
                       image->width, image->height, GIF_PIXELS_MAX, GIF_PACKED_MAX);
    }
    return true;
}

rd_palette gif_palette(const gif_image *image, const rd_palette *stand_in) {
    rd_palette palette;
    rd_reader colors = image->colors;
    size_t size = (size_t)rd_size(&colors);
    const uint8_t *triples = size > 0 ? rd_borrow(&colors, size) : NULL;
    if (triples != NULL) {
        palette_from_rgb(&palette, triples, size / 3);
    } else {
        palette = *stand_in;
    }
    int key = image->control.transparent_index;
    return key != GIF_NONE ? palette_keyed(&palette, (uint8_t)key) : palette;
}

/* Codes run on from one sub-block into the next, so those are joined first. Gives their size. */
static size_t join_sub_blocks(rd_reader in, uint8_t *joined) {
    size_t size = 0;
    while (rd_more(&in)) {
        size_t stated = rd_u8(&in);
        size_t present = (size_t)rd_min(stated, rd_left(&in));
        rd_bytes(&in, joined + size, present);
        size += present;
    }
    return size;
}

static void fail_after(const gif_image *image, size_t pixels, const char *cause) {
    unsigned rows = (unsigned)(pixels / rd_max(image->width, 1));
    if (image->is_cut) {
        rd_reader end = rd_at(&image->data, rd_size(&image->data));
        rd_fail(&end, RD_TRUNCATED, "the file ends after %u of an image's %u rows", rows,
                image->height);
    } else {
        rd_fail(&image->data, RD_CORRUPT, "after %u of an image's %u rows, %s", rows, image->height,
                cause);
    }
}

/* Gives the number of pixels that came out, and fails the image's reader unless that is all. */
static size_t unpack(const gif_image *image, lz_destination to, uint8_t *memory) {
    const rd_reader *in = &image->data;
    uint8_t *joined = rd_allocate(in->job, rd_size(in));
    if (joined == NULL) {
        return 0;
    }
    rd_fault fault;
    rd_source storage;
    rd_reader attempt = rd_attempt(in, &fault);
    rd_reader codes = rd_over(&attempt, &storage, joined, join_sub_blocks(*in, joined));
    const lzw_style style = {.order = LSB_FIRST,
                             .literal_width = image->literal_width,
                             .most_width = GIF_WIDEST_CODE,
                             .controls = LZW_CLEAR_AND_END};
    lz_target target = {.to = to, .size = pixel_count(image), .may_be_cut = true};
    target.memory = memory;
    lz_window window = lz_open(in->job, target);
    lzw_unpack(&codes, &window, &style);
    bool is_whole = lz_close(&window, &codes);
    size_t count = (size_t)lz_size(&window);
    rd_release(in->job, joined);
    if (!is_whole) {
        fail_after(image, count, fault.message);
    }
    return count;
}

uint8_t *gif_unpack(const gif_image *image) {
    rd_job *job = image->data.job;
    size_t size = pixel_count(image);
    uint8_t *pixels = rd_allocate(job, size);
    if (pixels != NULL) {
        size_t count = unpack(image, LZ_TO_MEMORY, pixels);
        memset(pixels + count, 0, (size_t)rd_min(size - count, LZ_STRIDE));
    }
    return pixels;
}

/* Interlaced, every eighth row comes first, then the rest of every fourth, second and first. */
size_t gif_stored_row(const gif_image *image, size_t y) {
    if (!image->is_interlaced) {
        return y;
    }
    for (size_t step = 2; step <= 8; step *= 2) {
        if (y % step != 0) {
            return (size_t)rd_groups(image->height, step) + y / step;
        }
    }
    return y / 8;
}

void gif_write_rows(const gif_image *image) {
    rd_job *job = image->data.job;
    if (!image->is_interlaced) {
        rd_fill(job, 0, pixel_count(image) - unpack(image, LZ_TO_ARTIFACT, NULL));
        return;
    }
    uint8_t *pixels = gif_unpack(image);
    for (size_t y = 0; pixels != NULL && y < image->height; y++) {
        rd_write(job, pixels + gif_stored_row(image, y) * image->width, image->width);
    }
    rd_release(job, pixels);
}
