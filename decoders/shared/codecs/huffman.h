/* Canonical Huffman codes: shorter codes first, and codes of one length in the order of their
 * symbols. Short codes take one look-up, and the rare long ones a search by length. */
#ifndef DECODERS_SHARED_CODECS_HUFFMAN_H
#define DECODERS_SHARED_CODECS_HUFFMAN_H

#include "bit_stream.h"

enum {
    HUFFMAN_LENGTH_MAX = 16,
    HUFFMAN_SYMBOLS_MAX = 512,
    HUFFMAN_QUICK_BITS = 10,
    HUFFMAN_WIDTH_MASK = 63, /* what a 64-bit shift applies anyway */
    HUFFMAN_INVALID = 0xFFFF /* the value of bits that are no code */
};

/* What a code stands for, with the code's length in the lowest byte. The value is the symbol,
 * unless the codec gives meanings: a base, and the number of extra bits that add to it. */
typedef uint32_t huffman_entry;
#define HUFFMAN_MEANING(base, extra_bits) ((huffman_entry)(base) << 16 | (extra_bits) << 8)

typedef struct huffman_spec {
    const uint8_t *lengths;        /* by symbol; 0 if it has no code */
    size_t count;                  /* up to HUFFMAN_SYMBOLS_MAX */
    bit_order order;               /* of the stream; a code's highest bit comes first in either */
    bool is_complemented;          /* every bit of a code is inverted */
    const huffman_entry *meanings; /* optional, by symbol */
} huffman_spec;

typedef enum huffman_shape {
    HUFFMAN_COMPLETE,
    HUFFMAN_EMPTY,  /* in this and the next two, some bits decode as HUFFMAN_INVALID */
    HUFFMAN_SINGLE, /* one code, of one bit */
    HUFFMAN_INCOMPLETE,
    HUFFMAN_IMPOSSIBLE /* too many codes or too long a one: the table must not be used */
} huffman_shape;

typedef struct huffman_table {
    huffman_entry quick[1 << HUFFMAN_QUICK_BITS]; /* 0 where a search is needed */
    huffman_entry sorted[HUFFMAN_SYMBOLS_MAX];    /* in the order of their codes */
    uint16_t counts[HUFFMAN_LENGTH_MAX + 1];      /* of codes, by length */
    uint32_t first_long_code, short_count;        /* where the search starts */
    unsigned longest;
    bit_order order;
    bool is_complemented;
} huffman_table;

huffman_shape huffman_build(huffman_table *table, huffman_spec spec);

/* A table whose only symbol takes no bits at all. */
void huffman_build_constant(huffman_table *table, uint16_t symbol);

/* The slow path, given the next HUFFMAN_LENGTH_MAX bits. */
__attribute__((pure)) huffman_entry huffman_search(const huffman_table *table, uint32_t next);

CODEC_INLINE unsigned huffman_value(huffman_entry entry) {
    return entry >> 16;
}

CODEC_INLINE unsigned huffman_extra_bits(huffman_entry entry) {
    return entry >> 8 & HUFFMAN_WIDTH_MASK;
}

/* Takes the code for which the quick table gave this entry. */
CODEC_INLINE huffman_entry huffman_finish(const huffman_table *table, bit_stream *bits,
                                          bit_order order, huffman_entry entry) {
    if (__builtin_expect(entry == 0, 0)) {
        entry = huffman_search(table, bits_peek(bits, order, HUFFMAN_LENGTH_MAX));
    }
    bits_drop(bits, order, entry & HUFFMAN_WIDTH_MASK);
    return entry;
}

/* Takes a code. Like bits_take, it does not refill. */
CODEC_INLINE huffman_entry huffman_take(const huffman_table *table, bit_stream *bits,
                                        bit_order order) {
    huffman_entry entry = table->quick[bits_peek(bits, order, HUFFMAN_QUICK_BITS)];
    return huffman_finish(table, bits, order, entry);
}

/* Refills and takes a code. HUFFMAN_QUICK_BITS must be left in the buffer, so that the look-up need
 * not wait for the refill. */
CODEC_INLINE huffman_entry huffman_take_refilled(const huffman_table *table, bit_stream *bits,
                                                 bit_order order) {
    huffman_entry entry = table->quick[bits_peek(bits, order, HUFFMAN_QUICK_BITS)];
    bits_refill(bits, order);
    return huffman_finish(table, bits, order, entry);
}

/* Takes a code's extra bits, and gives the number that they make with its base. */
CODEC_INLINE unsigned huffman_take_extra(huffman_entry entry, bit_stream *bits, bit_order order) {
    return huffman_value(entry) + bits_take(bits, order, huffman_extra_bits(entry));
}

/* Takes a code and gives its value, after a refill if that is needed. */
CODEC_INLINE unsigned huffman_get(const huffman_table *table, bit_stream *bits, bit_order order) {
    if (bits->count < HUFFMAN_LENGTH_MAX) {
        bits_refill(bits, order);
    }
    return huffman_value(huffman_take(table, bits, order));
}

#endif
