#include "support/pcx.h"

enum { HEADER_SIZE = 128, RUN_MARK = 0xC0, RUN_MAX = 63, SPARE_FILL = 0xEE };

size_t pcx_line_size(const pcx_picture *picture) {
    return (size_t)rd_groups((size_t)picture->width * picture->bits, 8) + picture->line_spare;
}

static unsigned sample_of(const pcx_picture *picture, size_t pixel, unsigned plane) {
    return picture->bits == 8 ? picture->pixels[pixel * picture->planes + plane]
                              : (unsigned)picture->pixels[pixel] >> plane;
}

buffer pcx_lines(const pcx_picture *picture) {
    buffer lines = {0};
    for (size_t y = 0; y < picture->height; y++) {
        for (unsigned plane = 0; plane < picture->planes; plane++) {
            bit_writer bits = {.out = &lines};
            for (size_t x = 0; x < picture->width; x++) {
                put_bits(&bits, sample_of(picture, y * picture->width + x, plane), picture->bits);
            }
            put_fill(&lines, SPARE_FILL, picture->line_spare);
        }
    }
    return lines;
}

static void put_runs(buffer *out, const uint8_t *bytes, size_t size) {
    for (size_t at = 0; at < size;) {
        size_t count = 1;
        while (count < RUN_MAX && at + count < size && bytes[at + count] == bytes[at]) {
            count++;
        }
        if (count > 1 || bytes[at] >= RUN_MARK) {
            put_u8(out, RUN_MARK | count);
        }
        put_u8(out, bytes[at]);
        at += count;
    }
}

static void put_header(buffer *out, const pcx_picture *picture) {
    put_u8(out, 0x0A);
    put_u8(out, picture->version);
    put_u8(out, !picture->is_raw);
    put_u8(out, picture->bits);
    put_le16(out, picture->left);
    put_le16(out, picture->top);
    put_le16(out, picture->left + picture->width - 1);
    put_le16(out, picture->top + picture->height - 1);
    put_le16(out, picture->x_resolution);
    put_le16(out, picture->y_resolution);
    put_bytes(out, picture->colors, sizeof picture->colors);
    put_u8(out, 0);
    put_u8(out, picture->planes);
    put_le16(out, pcx_line_size(picture));
    put_le16(out, picture->palette_info);
    put_until(out, 0, HEADER_SIZE);
}

buffer pcx_encode(pcx_picture picture) {
    buffer out = {0};
    put_header(&out, &picture);
    buffer lines = pcx_lines(&picture);
    size_t piece = picture.runs_cross_lines ? lines.size : pcx_line_size(&picture);
    for (size_t at = 0; at < lines.size; at += piece) {
        if (picture.is_raw) {
            put_bytes(&out, lines.data + at, piece);
        } else {
            put_runs(&out, lines.data + at, piece);
        }
    }
    buffer_free(&lines);
    return out;
}

void pcx_put_trailer(buffer *out, const uint8_t colors[768]) {
    put_u8(out, 0x0C);
    put_bytes(out, colors, 768);
}
