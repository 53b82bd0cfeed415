/* An unbroken stream of bits, in either order, for the hot loops of codecs.
 *
 * A stream reads ahead, so its reader must be left alone until bits_close. Past the end it gives
 * zeros, and bits_ok turns false once too many were taken: ask before acting on what was read.
 * Keep the stream in a local variable that only inline functions see, and it lives in registers. */
#ifndef DECODERS_SHARED_CODECS_BIT_STREAM_H
#define DECODERS_SHARED_CODECS_BIT_STREAM_H

#include <retrodec/plugin.h>

#define CODEC_INLINE __attribute__((always_inline)) static inline

/* Which bit of a byte comes first, and so which bit of a number. One stream keeps to one order. */
typedef enum bit_order { LSB_FIRST, MSB_FIRST } bit_order;

enum { BITS_REFILLED = 56 /* so many can be taken after bits_refill */ };

typedef struct bit_stream {
    uint64_t buffer; /* the next bit is its lowest or its highest, as the order says */
    unsigned count;  /* bits in the buffer */
    unsigned least;  /* a smaller count means that the stream has failed */
    const uint8_t *next, *end, *start; /* the window, which starts where the reader stands */
    unsigned padding;                  /* zero bits that were made up behind the end */
    unsigned slack;                    /* and how many of them may be taken */
    rd_reader *in, *first, *last;      /* the part that is being read, and the outermost ones */
} bit_stream;

/* A byte as the other order sees it. */
CODEC_INLINE unsigned bits_mirrored(unsigned byte) {
    byte = (byte & 0x0F) << 4 | byte >> 4;
    byte = (byte & 0x33) << 2 | (byte >> 2 & 0x33);
    return (byte & 0x55) << 1 | (byte >> 1 & 0x55);
}

/* The slow paths. They take values, so that the stream's address is never given away. */
bit_stream bits_refilled(bit_stream bits, bit_order order);
bit_stream bits_closed(bit_stream bits);

/* A stream that runs through several readers, each but the first from its start. They should
 * share one fault. */
CODEC_INLINE bit_stream bits_open_parts(rd_reader *parts, size_t count) {
    const uint8_t *none = (const uint8_t *)"";
    return (bit_stream){.next = none,
                        .end = none,
                        .start = none,
                        .in = parts,
                        .first = parts,
                        .last = parts + count - 1};
}

CODEC_INLINE bit_stream bits_open(rd_reader *in) {
    return bits_open_parts(in, 1);
}

/* A stream that may take a few zero bytes from behind its end, for packers that do not flush. */
CODEC_INLINE bit_stream bits_open_padded(rd_reader *in, unsigned zero_bytes) {
    bit_stream bits = bits_open(in);
    bits.slack = 8 * zero_bytes;
    return bits;
}

/* Puts the reader behind the last byte of which a bit was taken, and fails it if bits were lacking.
 * Close before failing the reader for a cause of your own: then the offset is right, and a stream
 * that was cut is reported as that. Reading may go on afterwards, from wherever the reader is. */
CODEC_INLINE bool bits_close(bit_stream *bits) {
    *bits = bits_closed(*bits);
    return rd_ok(bits->in);
}

/* Whether every bit taken so far was there. */
CODEC_INLINE bool bits_ok(const bit_stream *bits) {
    return bits->count >= bits->least;
}

/* The bits that are really left, without any padding. */
CODEC_INLINE uint64_t bits_left(const bit_stream *bits) {
    uint64_t bytes = 0;
    for (const rd_reader *part = bits->in; part <= bits->last; part++) {
        bytes += rd_left(part);
    }
    bytes -= (size_t)(bits->next - bits->start);
    return 8 * bytes + (bits->count > bits->padding ? bits->count - bits->padding : 0);
}

CODEC_INLINE void bits_refill(bit_stream *bits, bit_order order) {
    if (__builtin_expect(bits->end - bits->next < 8, 0)) {
        *bits = bits_refilled(*bits, order);
        return;
    }
    /* Bits beyond the count are loaded too; the next refill sets the same ones again. */
    uint64_t word = rd_le64(bits->next);
    bits->buffer |=
        order == LSB_FIRST ? word << bits->count : __builtin_bswap64(word) >> bits->count;
    bits->next += (63 - bits->count) / 8;
    bits->count |= BITS_REFILLED;
}

/* Peek, drop and take do not refill. A width is 0 to 32. */
CODEC_INLINE uint32_t bits_peek(const bit_stream *bits, bit_order order, unsigned width) {
    return (uint32_t)(order == LSB_FIRST ? bits->buffer & ((UINT64_C(1) << width) - 1)
                                         : bits->buffer >> 1 >> (63 - width));
}

CODEC_INLINE void bits_drop(bit_stream *bits, bit_order order, unsigned width) {
    bits->buffer = order == LSB_FIRST ? bits->buffer >> width : bits->buffer << width;
    bits->count -= width;
}

CODEC_INLINE uint32_t bits_take(bit_stream *bits, bit_order order, unsigned width) {
    uint32_t value = bits_peek(bits, order, width);
    bits_drop(bits, order, width);
    return value;
}

/* Takes a number, and refills first if that is needed. */
CODEC_INLINE uint32_t bits_get(bit_stream *bits, bit_order order, unsigned width) {
    if (bits->count < width) {
        bits_refill(bits, order);
    }
    return bits_take(bits, order, width);
}

#endif
