/* Our art in 16 colours. */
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

#endif
