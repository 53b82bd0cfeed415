/* Bare bitmaps, for BMP files and icons. */
#ifndef TESTS_DECODERS_PICTURES_DIB_PACK_H
#define TESTS_DECODERS_PICTURES_DIB_PACK_H

#include "stills.h"

typedef struct dib_shape {
    int32_t width, height;
    unsigned bits, compression;
} dib_shape;

/* A header of 40 bytes, and for up to 8 bits the first colours of our palette. */
static inline buffer dib_front(dib_shape is) {
    buffer out = {0};
    put_le32(&out, 40);
    put_le32(&out, (uint32_t)is.width);
    put_le32(&out, (uint32_t)is.height);
    put_le16(&out, 1);
    put_le16(&out, is.bits);
    put_le32(&out, is.compression);
    put_until(&out, 0, 40);
    buffer colors = blue_first(art_palette_rgb(), RD_RGB);
    for (size_t i = 0; is.bits <= 8 && i < (size_t)1 << is.bits; i++) {
        put_le32(&out, rd_le24(colors.data + RD_RGB * i));
    }
    buffer_free(&colors);
    return out;
}

/* Pads rows of this size to a multiple of 4 bytes. */
static inline buffer dib_rows(buffer rows, size_t row_size) {
    buffer out = {0};
    for (size_t at = 0; at < rows.size; at += row_size) {
        put_bytes(&out, rows.data + at, row_size);
        put_until(&out, 0, 4 * rd_groups(out.size, 4));
    }
    buffer_free(&rows);
    return out;
}

#endif
