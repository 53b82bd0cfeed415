/* Packs LZS blocks, and unpacks them in the plainest way. */
#ifndef TESTS_ENCODERS_SKYROADS_LZS_H
#define TESTS_ENCODERS_SKYROADS_LZS_H

#include "support/put.h"

typedef struct lzs_widths {
    unsigned length, near, far;
} lzs_widths;

void skyroads_put_lzs(buffer *out, const uint8_t *bytes, size_t size, lzs_widths widths);

/* Reads a valid block bit by bit, and gives its packed size. */
size_t skyroads_reference_unpack(const uint8_t *packed, uint8_t *out, size_t size);

#endif
