/* The back reference of LZ77, exact to the byte. Codecs write through codecs/lz_window.h. */
#ifndef DECODERS_SHARED_LZ_H
#define DECODERS_SHARED_LZ_H

#include <retrodec/plugin.h>

/* Repeats earlier output. A copy longer than its distance reads what it has just written. */
static inline void lz_copy(uint8_t *out, size_t distance, size_t length) {
    const uint8_t *from = out - distance;
    for (size_t i = 0; i < length; i++) {
        out[i] = from[i];
    }
}

#endif
