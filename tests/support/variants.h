/* Small files, and cut, padded and damaged variants. Each call takes over its buffers, so that
 * calls nest. */
#ifndef TESTS_SUPPORT_VARIANTS_H
#define TESTS_SUPPORT_VARIANTS_H

#include "support/put.h"

static inline buffer copy_of(const void *bytes, size_t size) {
    buffer copy = {0};
    put_bytes(&copy, bytes, size);
    return copy;
}

/* The bytes of a string literal, without its NUL. */
#define BYTES(text) copy_of(RD_LITERAL(text))

static inline buffer filled(unsigned byte, size_t count) {
    buffer bytes = {0};
    put_fill(&bytes, byte, count);
    return bytes;
}

static inline buffer joined(buffer first, buffer second) {
    put_and_free(&first, second);
    return first;
}

static inline buffer cut_to(buffer bytes, size_t size) {
    bytes.size = size;
    return bytes;
}

static inline buffer cut_by(buffer bytes, size_t lost) {
    return cut_to(bytes, bytes.size - lost);
}

static inline buffer followed_by(buffer bytes, unsigned byte, size_t count) {
    put_fill(&bytes, byte, count);
    return bytes;
}

static inline buffer with_byte(buffer bytes, size_t offset, uint8_t byte) {
    bytes.data[offset] = byte;
    return bytes;
}

static inline buffer with_le16(buffer bytes, size_t offset, uint16_t value) {
    set_le16(&bytes, offset, value);
    return bytes;
}

#endif
