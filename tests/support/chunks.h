/* The chunks of RIFF, IFF and their kin. Each call takes over its buffers. */
#ifndef TESTS_SUPPORT_CHUNKS_H
#define TESTS_SUPPORT_CHUNKS_H

#include "support/variants.h"

/* A tag, the size as `put_size` writes it, and the body without any padding. */
static inline buffer tagged_chunk(const char *tag, buffer body,
                                  void (*put_size)(buffer *, uint64_t)) {
    buffer out = copy_of(tag, 4);
    put_size(&out, body.size);
    return joined(out, body);
}

static inline buffer riff_chunk(const char *tag, buffer body) {
    return followed_by(tagged_chunk(tag, body, put_le32), 0, body.size % 2);
}

static inline buffer iff_chunk(const char *tag, buffer body) {
    return followed_by(tagged_chunk(tag, body, put_be32), 0, body.size % 2);
}

static inline buffer iff_form(const char *type, buffer chunks) {
    return iff_chunk("FORM", joined(copy_of(type, 4), chunks));
}

#endif
