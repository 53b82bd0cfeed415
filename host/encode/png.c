#include "encode/png.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <retrodec/bytes.h>
#include <stdlib.h>

enum {
    DEFLATE_LEVEL = 1,
    /* Each call of the deflater copies its 32 KiB of history, so rows are gathered first. */
    STAGE_SIZE = 256 * 1024,
    IDAT_SIZE = 64 * 1024,
    OPENING_SIZE = 8,
    SEQUENCE_SIZE = 4,
    FILTER_NONE = 0, /* palette indices and tiles repeat; they do not predict their neighbours */
    COLOR_TYPE_RGB = 2,
    COLOR_TYPE_INDEXED = 3,
    COLOR_TYPE_RGBA = 6,
    OPAQUE = 255
};

struct png_encoder {
    record_writer *out;
    size_t row_size, row_left;
    size_t staged;
    uint32_t frames, sequence; /* so far, in an animation: whole frames, and numbered chunks */
    uint64_t control_offset;   /* of its acTL */
    struct isal_zstream stream;
    uint8_t level_buffer[ISAL_DEF_LVL1_DEFAULT];
    uint8_t stage[STAGE_SIZE];
    uint8_t idat[SEQUENCE_SIZE + IDAT_SIZE];
};

png_encoder *png_create(void) {
    return malloc(sizeof(png_encoder));
}

void png_destroy(png_encoder *png) {
    free(png);
}

static void put_be32(uint8_t *target, uint32_t value) {
    for (int i = 0; i < 4; i++) {
        target[i] = (uint8_t)(value >> (24 - 8 * i));
    }
}

static void write_chunk(record_writer *out, const char *tag, const uint8_t *body, size_t size) {
    uint8_t head[8];
    put_be32(head, (uint32_t)size);
    memcpy(head + 4, tag, 4);
    uint8_t check[4];
    put_be32(check, crc32_gzip_refl(crc32_gzip_refl(0, head + 4, 4), body, size));
    writer_data(out, head, sizeof head);
    writer_data(out, body, size);
    writer_data(out, check, sizeof check);
}

static void write_header(record_writer *out, const rd_picture *picture) {
    enum { WIDTH = 0, HEIGHT = 4, BIT_DEPTH = 8, COLOR_TYPE = 9, SIZE = 13 };
    static const uint8_t color_types[] = {
        [RD_INDEXED] = COLOR_TYPE_INDEXED, [RD_RGB] = COLOR_TYPE_RGB, [RD_RGBA] = COLOR_TYPE_RGBA};
    uint8_t header[SIZE] = {[BIT_DEPTH] = 8, [COLOR_TYPE] = color_types[picture->pixels]};
    put_be32(header + WIDTH, picture->width);
    put_be32(header + HEIGHT, picture->height);
    writer_data(out, RD_LITERAL("\x89PNG\r\n\x1a\n"));
    write_chunk(out, "IHDR", header, sizeof header);
}

static void write_palette(record_writer *out, const rd_palette *palette) {
    uint8_t triples[3 * RD_COUNT(palette->colors)] = {0};
    uint8_t alphas[RD_COUNT(palette->colors)];
    size_t alpha_count = 0;
    for (size_t i = 0; i < palette->count; i++) {
        memcpy(triples + 3 * i, &palette->colors[i], 3);
        alphas[i] = palette->colors[i].alpha;
        alpha_count = alphas[i] != OPAQUE ? i + 1 : alpha_count;
    }
    write_chunk(out, "PLTE", triples, 3 * (size_t)palette->count);
    if (alpha_count > 0) {
        write_chunk(out, "tRNS", alphas, alpha_count);
    }
}

/* pHYs counts pixels per unit, the inverse of a pixel's shape. Unit 0 makes it only a ratio. */
static void write_aspect(record_writer *out, rd_aspect aspect) {
    uint8_t density[9] = {0};
    put_be32(density, aspect.height);
    put_be32(density + 4, aspect.width);
    write_chunk(out, "pHYs", density, sizeof density);
}

/* grAb is how Doom's ports and editors keep a sprite's origin. */
static void write_origin(record_writer *out, const rd_picture *picture) {
    uint8_t origin[8];
    put_be32(origin, (uint32_t)picture->origin_x);
    put_be32(origin + 4, (uint32_t)picture->origin_y);
    write_chunk(out, "grAb", origin, sizeof origin);
}

static void write_front(png_encoder *png, record_writer *out, const rd_picture *picture) {
    write_header(out, picture);
    if (picture->pixels == RD_INDEXED) {
        write_palette(out, picture->palette);
    }
    rd_aspect aspect = picture->aspect;
    if (aspect.width != aspect.height && aspect.width != 0 && aspect.height != 0) {
        write_aspect(out, aspect);
    }
    if (picture->has_origin) {
        write_origin(out, picture);
    }
    png->out = out;
    png->frames = 0;
}

static void begin_pixels(png_encoder *png, const rd_picture *picture) {
    png->row_size = (size_t)picture->width * picture->pixels;
    png->row_left = 0;
    png->staged = 0;
    isal_deflate_init(&png->stream);
    png->stream.level = DEFLATE_LEVEL;
    png->stream.level_buf = png->level_buffer;
    png->stream.level_buf_size = sizeof png->level_buffer;
    png->stream.gzip_flag = IGZIP_ZLIB;
    png->stream.next_out = png->idat + SEQUENCE_SIZE;
    png->stream.avail_out = IDAT_SIZE;
}

void png_begin(png_encoder *png, record_writer *out, const rd_picture *picture) {
    write_front(png, out, picture);
    begin_pixels(png, picture);
}

static void write_idat(png_encoder *png) {
    size_t size = IDAT_SIZE - png->stream.avail_out;
    if (png->frames == 0) {
        write_chunk(png->out, "IDAT", png->idat + SEQUENCE_SIZE, size);
    } else {
        put_be32(png->idat, png->sequence++);
        write_chunk(png->out, "fdAT", png->idat, SEQUENCE_SIZE + size);
    }
    png->stream.next_out = png->idat + SEQUENCE_SIZE;
    png->stream.avail_out = IDAT_SIZE;
}

/* ISA-L's fast loop, if it meets the start of a stream, hashes a register that still holds the
 * stream's address, so that one picture could give different bytes from run to run. A few bytes
 * that are flushed by themselves take its slow loop instead. */
static void deflate_opening(struct isal_zstream *stream) {
    uint32_t rest = stream->avail_in - OPENING_SIZE;
    stream->avail_in = OPENING_SIZE;
    stream->flush = SYNC_FLUSH;
    isal_deflate(stream);
    stream->flush = NO_FLUSH;
    stream->avail_in += rest;
}

static void deflate_stage(png_encoder *png, bool is_last) {
    struct isal_zstream *stream = &png->stream;
    stream->next_in = png->stage;
    stream->avail_in = (uint32_t)png->staged;
    if (stream->total_in == 0 && stream->avail_in > OPENING_SIZE) {
        deflate_opening(stream);
    }
    stream->end_of_stream = is_last;
    while (is_last ? stream->internal_state.state != ZSTATE_END : stream->avail_in > 0) {
        if (stream->avail_out == 0) {
            write_idat(png);
        }
        isal_deflate(stream);
    }
    png->staged = 0;
}

void png_write(png_encoder *png, const uint8_t *pixels, size_t size) {
    while (size > 0) {
        if (png->staged + 1 >= STAGE_SIZE) {
            deflate_stage(png, false);
        }
        if (png->row_left == 0) {
            png->stage[png->staged++] = FILTER_NONE;
            png->row_left = png->row_size;
        }
        size_t taken = (size_t)rd_min(rd_min(size, png->row_left), STAGE_SIZE - png->staged);
        memcpy(png->stage + png->staged, pixels, taken);
        png->staged += taken;
        png->row_left -= taken;
        pixels += taken;
        size -= taken;
    }
}

void png_end_frame(png_encoder *png) {
    deflate_stage(png, true);
    write_idat(png);
    png->frames++;
}

void png_end(png_encoder *png) {
    png_end_frame(png);
    write_chunk(png->out, "IEND", png->idat, 0);
}

/* acTL, from its tag on: the number of frames, that of plays, and the CRC. */
enum { CONTROL_TAG = 4, CONTROL_BODY = 8, CONTROL_CHECK = CONTROL_TAG + CONTROL_BODY };

void png_begin_animation(png_encoder *png, record_writer *out, const rd_picture *picture) {
    static const uint8_t unknown_yet[CONTROL_BODY];
    write_front(png, out, picture);
    png->sequence = 0;
    png->control_offset = out->artifact_size + sizeof(uint32_t);
    write_chunk(out, "acTL", unknown_yet, sizeof unknown_yet);
}

/* A fraction of a second in two halves of 16 bits, as fine as they allow. */
static uint32_t pack_delay(uint32_t milliseconds) {
    uint32_t ticks = milliseconds;
    uint32_t per_second = 1000;
    for (; ticks > UINT16_MAX && per_second > 1; per_second /= 10) {
        ticks /= 10;
    }
    return (uint32_t)rd_min(ticks, UINT16_MAX) << 16 | per_second;
}

/* The fields that stay zero make it cover the canvas, and replace what was there. */
void png_begin_frame(png_encoder *png, const rd_picture *picture, uint32_t milliseconds) {
    enum { SEQUENCE = 0, WIDTH = 4, HEIGHT = 8, DELAY = 20, SIZE = 26 };
    uint8_t control[SIZE] = {0};
    put_be32(control + SEQUENCE, png->sequence++);
    put_be32(control + WIDTH, picture->width);
    put_be32(control + HEIGHT, picture->height);
    put_be32(control + DELAY, pack_delay(milliseconds));
    write_chunk(png->out, "fcTL", control, sizeof control);
    begin_pixels(png, picture);
}

void png_end_animation(png_encoder *png) {
    uint8_t control[CONTROL_CHECK + sizeof(uint32_t)] = "acTL";
    put_be32(control + CONTROL_TAG, png->frames);
    put_be32(control + CONTROL_CHECK, crc32_gzip_refl(0, control, CONTROL_CHECK));
    write_chunk(png->out, "IEND", png->idat, 0);
    writer_patch(png->out, png->control_offset, control, sizeof control);
}
