/* Uncompressed pixels at any place in any file, in the shape that the user gives. */
#include "pictures/raw_pixels.h"
#include "shared/aspect.h"
#include "shared/palette_file.h"
#include "shared/palette_option.h"
#include "shared/planes.h"
#include "shared/rows.h"

enum { WIDTH_MAX = 65536, HEIGHT_MAX = 1 << 24, DEPTH_MAX = 8, MODE_X_PLANES = 4 };
enum { BAND_SIZE = 256 * 1024, PIXELS_SIZE = WIDTH_MAX + ROW_SPARE };

enum {
    OPTION_PALETTE,
    OPTION_PALETTE_OFFSET,
    OPTION_WIDTH,
    OPTION_HEIGHT,
    OPTION_OFFSET,
    OPTION_DEPTH,
    OPTION_LAYOUT
};

typedef enum pixel_layout { PACKED, PLANES, ROW_PLANES, BYTE_PLANES, MODE_X } pixel_layout;

static const rd_option options[] = {
    [OPTION_PALETTE] = PALETTE_OPTION,
    [OPTION_PALETTE_OFFSET] = {.name = "palette_offset",
                               .description = "where bare triples start in the palette's file",
                               .type = RD_NUMBER,
                               .max = INT64_MAX,
                               .fallback = "0"},
    [OPTION_WIDTH] = {.name = "width",
                      .description = "in pixels",
                      .type = RD_NUMBER,
                      .min = 1,
                      .max = WIDTH_MAX,
                      .fallback = "320"},
    [OPTION_HEIGHT] = {.name = "height",
                       .description = "in pixels; the default is as many whole rows as fit",
                       .type = RD_NUMBER,
                       .min = 1,
                       .max = HEIGHT_MAX},
    [OPTION_OFFSET] = {.name = "offset",
                       .description = "where the pixels start",
                       .type = RD_NUMBER,
                       .max = INT64_MAX,
                       .fallback = "0"},
    [OPTION_DEPTH] = {.name = "depth",
                      .description = "bits of a pixel, in all planes together",
                      .type = RD_NUMBER,
                      .min = 1,
                      .max = DEPTH_MAX,
                      .fallback = "8"},
    [OPTION_LAYOUT] = {.name = "layout",
                       .description = "whole pixels; bit planes that alternate by the picture, the "
                                      "row or the byte; or four planes of every fourth pixel",
                       .type = RD_CHOICE,
                       .choices = "packed|planes|row-planes|byte-planes|mode-x",
                       .fallback = "packed"},
};

typedef struct raw_shape {
    pixel_layout layout;
    uint32_t width, height, depth;
    uint32_t planes;
    size_t line_size; /* of one row in one plane */
} raw_shape;

static size_t row_size(const raw_shape *shape) {
    return shape->planes * shape->line_size;
}

static bool choose_planes(const rd_reader *in, raw_shape *shape) {
    if (shape->layout == PACKED && DEPTH_MAX % shape->depth != 0) {
        return rd_fail(in, RD_BAD_OPTION, "packed pixels have a depth of 1, 2, 4 or 8, not %u",
                       shape->depth);
    }
    if (shape->layout == MODE_X &&
        (shape->depth != DEPTH_MAX || shape->width % MODE_X_PLANES != 0)) {
        return rd_fail(in, RD_BAD_OPTION, "mode-x needs a depth of 8 and a width that 4 divides");
    }
    shape->planes = shape->layout == PACKED ? 1 : shape->depth;
    shape->planes = shape->layout == MODE_X ? MODE_X_PLANES : shape->planes;
    shape->line_size = (size_t)rd_groups(shape->width * shape->depth / shape->planes, 8);
    return true;
}

static bool choose_shape(const rd_reader *data, raw_shape *shape) {
    const rd_value *values = data->job->options;
    *shape = (raw_shape){.layout = (pixel_layout)values[OPTION_LAYOUT].number,
                         .width = (uint32_t)values[OPTION_WIDTH].number,
                         .height = (uint32_t)values[OPTION_HEIGHT].number,
                         .depth = (uint32_t)values[OPTION_DEPTH].number};
    if (!choose_planes(data, shape) || values[OPTION_HEIGHT].given) {
        return rd_ok(data);
    }
    shape->height = (uint32_t)rd_min(rd_size(data) / row_size(shape), HEIGHT_MAX);
    return rd_need(data, row_size(shape));
}

/* What is no palette file is bare triples, as is anything at an offset. */
static bool read_palette(rd_reader *file, rd_palette *palette, uint32_t count) {
    const rd_value *offset = &file->job->options[OPTION_PALETTE_OFFSET];
    if (!offset->given && palette_read_any(file, palette)) {
        return true;
    }
    uint8_t triples[PALETTE_BYTES];
    rd_seek(file, (uint64_t)offset->number);
    size_t held = (size_t)rd_min(count, rd_left(file) / 3);
    rd_need(file, 3);
    rd_bytes(file, triples, 3 * held);
    palette_from_triples(palette, triples, held);
    return rd_ok(file);
}

static bool choose_palette(rd_job *job, rd_palette *palette, uint32_t depth) {
    if (!job->options[OPTION_PALETTE].given) {
        pictures_raw_palette(palette, depth);
        return true;
    }
    rd_reader file;
    if (!palette_open_option(job, &file)) {
        return false;
    }
    uint32_t count = UINT32_C(1) << depth;
    rd_fault fault;
    rd_reader attempt = rd_attempt(&file, &fault);
    if (!rd_ok(&file) || !read_palette(&attempt, palette, count)) {
        return palette_refuse_option(rd_ok(&file) ? &attempt : &file);
    }
    palette->count = count;
    return true;
}

/* A row's first line is at `lines`, and those of the other planes follow `stride` bytes apart. */
static void merge_row(uint8_t *pixels, const uint8_t *lines, size_t stride, const raw_shape *shape,
                      uint32_t cpu) {
    if (shape->layout == PACKED) {
        row_from_packed(pixels, lines, shape->depth, shape->width, cpu);
    } else if (shape->layout == MODE_X) {
        merge_byte_planes(pixels, lines, stride, shape->line_size);
    } else if (shape->layout == BYTE_PLANES) {
        for (size_t i = 0; i < shape->line_size; i++) {
            merge_bit_planes(pixels + 8 * i, lines + shape->planes * i, 1, shape->planes, 1);
        }
    } else {
        row_from_bit_planes(pixels, lines, stride, shape->planes, shape->width, cpu);
    }
}

/* The file holds one whole part after another: the planes, or else all rows as a single part. */
static void write_rows(const rd_reader *data, const raw_shape *shape) {
    rd_job *job = data->job;
    const size_t parts = shape->layout == PLANES || shape->layout == MODE_X ? shape->planes : 1;
    const size_t step = row_size(shape) / parts;
    const size_t band_rows = (size_t)rd_min(BAND_SIZE / row_size(shape), shape->height);
    const size_t stride = parts > 1 ? band_rows * step : shape->line_size;
    uint8_t *band = rd_allocate(job, band_rows * row_size(shape));
    uint8_t *pixels = rd_allocate(job, shape->width + ROW_SPARE);
    for (uint64_t y = 0; y < shape->height && !job->halted; y += band_rows) {
        size_t rows = (size_t)rd_min(band_rows, shape->height - y);
        for (size_t part = 0; part < parts; part++) {
            rows_read_at(data, ((uint64_t)part * shape->height + y) * step, band + part * stride,
                         rows * step);
        }
        for (size_t row = 0; row < rows; row++) {
            merge_row(pixels, band + row * step, stride, shape, job->cpu);
            rd_write(job, pixels, shape->width);
        }
    }
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint64_t offset = (uint64_t)job->options[OPTION_OFFSET].number;
    if (offset >= rd_size(&in)) {
        rd_fail(&in, RD_BAD_OPTION, "the offset %llu lies beyond the file's %llu bytes",
                (unsigned long long)offset, (unsigned long long)rd_size(&in));
        return;
    }
    rd_reader data = rd_from(&in, offset);
    raw_shape shape;
    rd_palette palette;
    if (!choose_shape(&data, &shape) || !choose_palette(job, &palette, shape.depth)) {
        return;
    }
    rd_picture picture = {.width = shape.width,
                          .height = shape.height,
                          .palette = &palette,
                          .aspect = aspect_if_320x200(shape.width, shape.height)};
    rd_begin_picture(job, picture, "image.png");
    write_rows(&data, &shape);
    rd_end(job);
    rd_node info = rd_facts(job);
    rd_put_number(info, "width", shape.width);
    rd_put_number(info, "height", shape.height);
    rd_save_facts(info, "info.json");
    uint64_t size = (uint64_t)row_size(&shape) * shape.height;
    rd_need(&data, size);
    rd_extent(job, offset + size);
}

RD_FORMAT(pictures_raw_picture_format, .id = "raw-picture",
          .description = "Uncompressed pixels of 1 to 8 bits at a given place in any file",
          .recognition = "never: choose it with --format raw-picture",
          .artifacts = "image.png, info.json", RD_OPTIONS(options),
          .memory = BAND_SIZE + PIXELS_SIZE + RD_KIB, .decode = decode);
