/* Our art in 16 colours, and in the bit planes of the EGA. */
#ifndef TESTS_SINGLES_SIXTEEN_H
#define TESTS_SINGLES_SIXTEEN_H

#include "support/put.h"

/* Keeps each pixel's hue. */
static inline buffer in_sixteen_colors(buffer pixels) {
    for (size_t i = 0; i < pixels.size; i++) {
        pixels.data[i] >>= 4;
    }
    return pixels;
}

/* One bit of each pixel, the leftmost highest. */
static inline void put_plane(buffer *out, const uint8_t *pixels, size_t count, unsigned plane) {
    bit_writer bits = {.out = out};
    for (size_t i = 0; i < count; i++) {
        put_bits(&bits, pixels[i] >> plane & 1U, 1);
    }
}

#endif
