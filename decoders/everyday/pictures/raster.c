#include "pictures/raster.h"

enum { BAND_SIZE = 128 * 1024, ROW_ALIGNMENT = 4 };

/* All that is needed to go on reading from the start of a row. */
typedef struct bookmark {
    uint64_t offset;
    uint32_t y; /* in the file's order */
    union {
        bmp_runs runs;
        packbits packets;
    };
} bookmark;

typedef struct painter {
    const raster *image;
    rd_job *job;
    true_color color;
    size_t pixel_size;
    uint8_t *pixels; /* of one row */
} painter;

/* Runs of 4 bits are unpacked to bytes. */
static unsigned unpacked_bits(const raster *image) {
    return image->coding == RASTER_BMP_RUNS ? (unsigned)rd_max(image->bits, 8) : image->bits;
}

static size_t row_size(const raster *image) {
    return (size_t)rd_groups((uint64_t)image->width * unpacked_bits(image), 8);
}

size_t pictures_raster_stride(const raster *image) {
    return image->has_padded_rows && image->coding == RASTER_PLAIN
               ? (size_t)rd_groups(row_size(image), ROW_ALIGNMENT) * ROW_ALIGNMENT
               : row_size(image);
}

static uint32_t rows_in_band(const raster *image) {
    return (uint32_t)rd_min(rd_groups(BAND_SIZE, pictures_raster_stride(image)), image->height);
}

static bookmark first_row(const raster *image, const rd_reader *in) {
    bookmark mark = {.offset = rd_tell(in)};
    if (image->coding == RASTER_BMP_RUNS) {
        mark.runs = (bmp_runs){.bits = (uint8_t)image->bits};
    } else {
        mark.packets = (packbits){.unit = (uint8_t)(image->bits / 8), .is_targa = true};
    }
    return mark;
}

/* The last row's padding may be absent. */
static void read_plain(const raster *image, rd_reader *in, uint8_t *rows, size_t size,
                       bool has_last_row) {
    size_t padding = has_last_row ? pictures_raster_stride(image) - row_size(image) : 0;
    size_t wanted = size - padding;
    if (rows != NULL) {
        rows_read(in, rows, wanted);
    } else {
        size_t held = (size_t)rd_min(wanted, rd_left(in));
        rd_skip(in, held);
        rd_need(in, wanted - held);
    }
    rd_skip(in, rd_min(padding, rd_left(in)));
}

/* Reads the rows at a bookmark, or passes over them if `rows` is NULL, and moves it on. */
static void read_rows(const raster *image, rd_reader *in, bookmark *mark, uint8_t *rows,
                      uint32_t count) {
    const size_t stride = pictures_raster_stride(image);
    rd_seek(in, mark->offset);
    mark->y += count;
    if (image->coding == RASTER_PLAIN) {
        read_plain(image, in, rows, count * stride, mark->y == image->height);
    } else if (image->coding == RASTER_TGA_PACKETS) {
        packbits_unpack(&mark->packets, in, rows, count * stride);
    } else {
        for (uint32_t y = 0; y < count; y++) {
            uint8_t *row = rows != NULL ? rows + y * stride : NULL;
            pictures_bmp_unpack_row(&mark->runs, in, row, image->width);
        }
        if (mark->y == image->height) {
            pictures_bmp_finish_runs(&mark->runs, in);
        }
    }
    mark->offset = rd_tell(in);
}

/* The size of the band at a bookmark, in a picture of this many rows. */
static uint32_t rows_at(const raster *image, const bookmark *mark, uint32_t height) {
    return (uint32_t)rd_min(rows_in_band(image), height - mark->y);
}

bool pictures_raster_skip(const raster *image, rd_reader *in) {
    bookmark mark = first_row(image, in);
    while (mark.y < image->height && rd_ok(in)) {
        read_rows(image, in, &mark, NULL, rows_at(image, &mark, image->height));
    }
    return rd_ok(in);
}

bool pictures_raster_any_alpha(const raster *image, const rd_reader *in) {
    const size_t stride = pictures_raster_stride(image);
    rd_fault fault;
    rd_reader attempt = rd_attempt(in, &fault);
    uint8_t *band = rd_allocate(in->job, (uint64_t)rows_in_band(image) * stride);
    bookmark mark = first_row(image, in);
    bool is_found = false;
    while (!is_found && mark.y < image->height && rd_ok(&attempt)) {
        uint32_t count = rows_at(image, &mark, image->height);
        read_rows(image, &attempt, &mark, band, count);
        is_found = pictures_any_alpha(band, count * stride, image->bits / 8);
    }
    rd_release(in->job, band);
    return is_found;
}

static void mirror(uint8_t *pixels, size_t width, size_t pixel_size) {
    for (size_t x = 0; x < width / 2; x++) {
        uint8_t *left = pixels + pixel_size * x;
        uint8_t *right = pixels + pixel_size * (width - 1 - x);
        for (size_t i = 0; i < pixel_size; i++) {
            uint8_t kept = left[i];
            left[i] = right[i];
            right[i] = kept;
        }
    }
}

static void write_row(const painter *paint, uint8_t *stored) {
    const raster *image = paint->image;
    const unsigned bits = unpacked_bits(image);
    uint8_t *pixels = bits == 8 ? stored : paint->pixels;
    if (bits < 8) {
        row_from_packed(pixels, stored, bits, image->width, paint->job->cpu);
    } else if (bits > 8) {
        pictures_true_color_row(&paint->color, pixels, stored, image->width, paint->job->cpu);
    }
    if (image->is_right_to_left) {
        mirror(pixels, image->width, paint->pixel_size);
    }
    rd_write(paint->job, pixels, image->width * paint->pixel_size);
}

/* Each band has a fault of its own, since the bands before a cut may be read after it. */
static void write_band(const painter *paint, const rd_reader *in, bookmark *mark, uint8_t *band,
                       uint32_t height) {
    const raster *image = paint->image;
    const size_t stride = pictures_raster_stride(image);
    const uint32_t count = rows_at(image, mark, height);
    rd_fault fault;
    rd_reader attempt = rd_attempt(in, &fault);
    read_rows(image, &attempt, mark, band, count);
    rd_report(&attempt);
    for (uint32_t y = 0; y < count; y++) {
        write_row(paint, band + (image->is_top_down ? y : count - 1 - y) * stride);
    }
}

static uint64_t write_top_down(const painter *paint, const rd_reader *in, uint8_t *band,
                               uint32_t height) {
    bookmark mark = first_row(paint->image, in);
    while (mark.y < height && !in->job->halted) {
        write_band(paint, in, &mark, band, height);
    }
    return mark.offset;
}

/* A first pass notes where each band starts; plain rows need not be read for that. */
static uint64_t write_bottom_up(const painter *paint, const rd_reader *in, uint8_t *band,
                                uint32_t height) {
    const uint32_t band_rows = rows_in_band(paint->image);
    const size_t count = (size_t)rd_groups(height, band_rows);
    bookmark *marks = rd_allocate(in->job, count * sizeof *marks);
    if (marks == NULL) {
        return 0;
    }
    rd_fault fault;
    rd_reader attempt = rd_attempt(in, &fault);
    marks[0] = first_row(paint->image, in);
    for (size_t i = 1; i < count; i++) {
        marks[i] = marks[i - 1];
        read_rows(paint->image, &attempt, &marks[i], NULL, band_rows);
    }
    rd_report(&attempt);
    for (size_t i = count; i-- > 0 && !in->job->halted;) {
        write_band(paint, in, &marks[i], band, height);
    }
    return marks[count - 1].offset;
}

/* The most rows that the rest of the file can fill with pixels. */
static uint64_t most_rows(const raster *image, const rd_reader *in) {
    if (image->coding == RASTER_BMP_RUNS) {
        return rd_groups(rd_left(in) / 2 * BMP_RUN_MAX, image->width);
    }
    bookmark mark = first_row(image, in);
    uint64_t size =
        image->coding == RASTER_PLAIN ? rd_left(in) : packbits_most(&mark.packets, rd_left(in));
    return rd_groups(size, pictures_raster_stride(image));
}

uint64_t pictures_raster_save(const raster *image, const rd_reader *in) {
    rd_job *job = in->job;
    painter paint = {.image = image, .job = job, .pixel_size = RD_INDEXED};
    if (image->bits > 8) {
        pictures_true_color_init(&paint.color, image->bits, image->masks);
        paint.pixel_size = paint.color.pixels;
    }
    const size_t pixels_size = image->width * paint.pixel_size;
    const uint32_t height = rows_worth_writing(image->height, most_rows(image, in), pixels_size);
    uint8_t *band = rd_allocate(job, (uint64_t)rows_in_band(image) * pictures_raster_stride(image));
    paint.pixels = rd_allocate(job, pixels_size + ROW_SPARE);
    rd_picture picture = {.width = image->width,
                          .height = height,
                          .pixels = (uint32_t)paint.pixel_size,
                          .palette = image->bits <= 8 ? &image->palette : NULL,
                          .aspect = image->aspect};
    rd_begin_picture(job, picture, "image.png");
    uint64_t end = image->is_top_down ? write_top_down(&paint, in, band, height)
                                      : write_bottom_up(&paint, in, band, height);
    rd_end(job);
    if (height < image->height) {
        rd_damage(in, RD_LIMIT, "only %u of %u rows are written: the file has no pixels for more",
                  height, image->height);
    }
    return end;
}
