/* Bit fields, highest bit first, with whole bytes in between: a byte is taken from the reader only
 * when a bit of it is wanted. For a stream of nothing but bits, see codecs/bit_stream.h. */
#ifndef DECODERS_SHARED_BITS_H
#define DECODERS_SHARED_BITS_H

#include <retrodec/plugin.h>

typedef struct bit_reader {
    rd_reader *in;
    uint32_t buffer;
    unsigned count; /* unread bits, at the low end of the buffer */
} bit_reader;

/* Reads a number of up to 24 bits. */
static inline uint32_t bits_read(bit_reader *bits, unsigned width) {
    while (bits->count < width) {
        bits->buffer = bits->buffer << 8 | rd_u8(bits->in);
        bits->count += 8;
    }
    bits->count -= width;
    return bits->buffer >> bits->count & ((UINT32_C(1) << width) - 1);
}

#endif
