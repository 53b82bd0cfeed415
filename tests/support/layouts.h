/* What the encoders of pictures share: runs, and the orders in which games store pixels. */
#ifndef TESTS_SUPPORT_LAYOUTS_H
#define TESTS_SUPPORT_LAYOUTS_H

#include "support/put.h"

/* How many of the first `most` bytes, of which there is at least one, are equal in a row. */
static inline size_t run_length(const uint8_t *bytes, size_t most) {
    size_t length = 1;
    while (length < most && bytes[length] == bytes[0]) {
        length++;
    }
    return length;
}

/* The same from a place in a buffer, whose end also ends the run. */
static inline size_t run_at(buffer bytes, size_t at, size_t most) {
    return run_length(bytes.data + at, (size_t)rd_min(bytes.size - at, most));
}

/* A count below 128 and one byte: a literal if the count is 1, and else, with bit 7 set, a run. */
static inline void put_flagged_runs(buffer *out, const uint8_t *bytes, size_t size) {
    for (size_t at = 0, count; at < size; at += count) {
        count = run_length(bytes + at, (size_t)rd_min(size - at, INT8_MAX));
        put_u8(out, count == 1 ? 1 : 0x80 | count);
        put_u8(out, bytes[at]);
    }
}

/* One bit of each pixel, the leftmost highest. */
static inline void put_bit_plane(buffer *out, const uint8_t *pixels, size_t count, unsigned plane) {
    bit_writer bits = {.out = out};
    for (size_t i = 0; i < count; i++) {
        put_bits(&bits, pixels[i] >> plane & 1U, 1);
    }
}

/* So many of those, from the lowest bit up. */
static inline void put_bit_planes(buffer *out, const uint8_t *pixels, size_t count,
                                  unsigned planes) {
    for (unsigned plane = 0; plane < planes; plane++) {
        put_bit_plane(out, pixels, count, plane);
    }
}

/* Column by column, each from the top. */
static inline void put_by_columns(buffer *out, const uint8_t *pixels, size_t width, size_t height) {
    for (size_t i = 0; i < width * height; i++) {
        put_u8(out, pixels[i % height * width + i / height]);
    }
}

/* Unchained VGA: four planes, each with every fourth pixel. */
static inline void put_byte_planes(buffer *out, const uint8_t *pixels, size_t count) {
    put_by_columns(out, pixels, 4, count / 4);
}

#endif
