#include "dcl.h"

#include "huffman.h"

enum { END_LENGTH = 519, SHORTEST = 2, SHORTEST_LOW_BITS = 2 };

/* clang-format off */
const uint8_t dcl_literal_lengths[256] = {
    11, 12, 12, 12, 12, 12, 12, 12, 12,  8,  7, 12, 12,  7, 12, 12,
    12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 13, 12, 12, 12, 12, 12,
     4, 10,  8, 12, 10, 12, 10,  8,  7,  7,  8,  9,  7,  6,  7,  8,
     7,  6,  7,  7,  7,  7,  8,  7,  7,  8,  8, 12, 11,  7,  9, 11,
    12,  6,  7,  6,  6,  5,  7,  8,  8,  6, 11,  9,  6,  7,  6,  6,
     7, 11,  6,  6,  6,  7,  9,  8,  9,  9, 11,  8, 11,  9, 12,  8,
    12,  5,  6,  6,  6,  5,  6,  6,  6,  5, 11,  7,  5,  6,  5,  5,
     6, 10,  5,  5,  5,  5,  8,  7,  8,  8, 10, 11, 11, 12, 12, 12,
    13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13,
    13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13,
    13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13,
    12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12,
    12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12,
    12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12,
    13, 12, 13, 13, 13, 12, 13, 13, 13, 12, 13, 13, 13, 13, 12, 13,
    13, 13, 12, 12, 12, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13,
};

const uint8_t dcl_length_lengths[16] = {
     2,  3,  3,  3,  4,  4,  4,  5,  5,  5,  5,  6,  6,  6,  7,  7,
};

const uint8_t dcl_distance_lengths[64] = {
     2,  4,  4,  5,  5,  5,  5,  6,  6,  6,  6,  6,  6,  6,  6,  6,
     6,  6,  6,  6,  6,  6,  7,  7,  7,  7,  7,  7,  7,  7,  7,  7,
     7,  7,  7,  7,  7,  7,  7,  7,  7,  7,  7,  7,  7,  7,  7,  7,
     8,  8,  8,  8,  8,  8,  8,  8,  8,  8,  8,  8,  8,  8,  8,  8,
};
/* clang-format on */

static const huffman_entry length_meanings[] = {
    HUFFMAN_MEANING(3, 0),   HUFFMAN_MEANING(2, 0),  HUFFMAN_MEANING(4, 0),
    HUFFMAN_MEANING(5, 0),   HUFFMAN_MEANING(6, 0),  HUFFMAN_MEANING(7, 0),
    HUFFMAN_MEANING(8, 0),   HUFFMAN_MEANING(9, 0),  HUFFMAN_MEANING(10, 1),
    HUFFMAN_MEANING(12, 2),  HUFFMAN_MEANING(16, 3), HUFFMAN_MEANING(24, 4),
    HUFFMAN_MEANING(40, 5),  HUFFMAN_MEANING(72, 6), HUFFMAN_MEANING(136, 7),
    HUFFMAN_MEANING(264, 8),
};

typedef struct dcl_codes {
    huffman_table literals, lengths, distances;
} dcl_codes;

static void build(huffman_table *table, const uint8_t *lengths, size_t count,
                  const huffman_entry *meanings) {
    huffman_build(table, (huffman_spec){.lengths = lengths,
                                        .count = count,
                                        .order = LSB_FIRST,
                                        .is_complemented = true,
                                        .meanings = meanings});
}

static void unpack_tokens(bit_stream *stream, lz_window *window, const dcl_codes *codes,
                          unsigned low_bits, bool is_coded) {
    bit_stream bits = *stream;
    lz_cursor out = lz_begin(window);
    for (bool is_going = true; is_going;) {
        bits_refill(&bits, LSB_FIRST);
        if (!bits_take(&bits, LSB_FIRST, 1)) {
            unsigned byte = is_coded
                                ? huffman_value(huffman_take(&codes->literals, &bits, LSB_FIRST))
                                : bits_take(&bits, LSB_FIRST, 8);
            is_going = bits_ok(&bits) && lz_literal(&out, (uint8_t)byte);
            continue;
        }
        unsigned length =
            huffman_take_extra(huffman_take(&codes->lengths, &bits, LSB_FIRST), &bits, LSB_FIRST);
        if (length == END_LENGTH) {
            break;
        }
        unsigned width = length == SHORTEST ? SHORTEST_LOW_BITS : low_bits;
        unsigned distance = huffman_value(huffman_take(&codes->distances, &bits, LSB_FIRST))
                            << width;
        distance |= bits_take(&bits, LSB_FIRST, width);
        is_going = bits_ok(&bits) && lz_match(&out, distance + 1, length);
    }
    lz_end(&out);
    *stream = bits;
}

void dcl_unpack_parts(rd_reader *parts, size_t count, lz_window *window) {
    bit_stream bits = bits_open_parts(parts, count);
    unsigned mode = bits_get(&bits, LSB_FIRST, 8);
    unsigned low_bits = bits_get(&bits, LSB_FIRST, 8);
    if (mode > DCL_CODED || low_bits < DCL_LOW_BITS_MIN || low_bits > DCL_LOW_BITS_MAX) {
        bits_close(&bits);
        rd_fail(bits.in, RD_CORRUPT, "a DCL stream cannot start with %02X %02X", mode, low_bits);
        return;
    }
    dcl_codes codes;
    if (mode == DCL_CODED) {
        build(&codes.literals, dcl_literal_lengths, sizeof dcl_literal_lengths, NULL);
    }
    build(&codes.lengths, dcl_length_lengths, sizeof dcl_length_lengths, length_meanings);
    build(&codes.distances, dcl_distance_lengths, sizeof dcl_distance_lengths, NULL);
    unpack_tokens(&bits, window, &codes, low_bits, mode == DCL_CODED);
    bits_close(&bits);
}
