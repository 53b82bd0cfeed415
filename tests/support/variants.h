/* Cut, padded and damaged variants of a file. Each takes over its buffer, so that calls nest. */
#ifndef TESTS_SUPPORT_VARIANTS_H
#define TESTS_SUPPORT_VARIANTS_H

#include "support/corpus.h"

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

/* For corpus.c: adds a file that only the fuzzers get. */
static inline void add_seed(corpus *out, const char *format, const char *path, const char *options,
                            buffer bytes) {
    corpus_add(out, (corpus_file){path, format, options, .is_seed_only = true}, bytes);
}

#endif
