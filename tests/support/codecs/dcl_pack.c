#include "dcl_pack.h"

#include <stdlib.h>

#include "huffman_code.h"
#include "matches.h"

enum { END_LENGTH = 519, DISTANCES = 64, PAIR_LOW_BITS = 2, LAST_PLAIN_SYMBOL = 7 };

static void put_length(bit_writer *bits, const huffman_code *code, unsigned length) {
    static const unsigned bases[] = {2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 16, 24, 40, 72, 136, 264};
    unsigned symbol = RD_COUNT(bases) - 1;
    while (bases[symbol] > length) {
        symbol--;
    }
    unsigned extra_bits = symbol > LAST_PLAIN_SYMBOL ? symbol - LAST_PLAIN_SYMBOL : 0;
    put_number(bits, LSB_FIRST, 1, 1);
    put_code(bits, LSB_FIRST, code, symbol < 2 ? 1 - symbol : symbol); /* 3 comes before 2 */
    put_number(bits, LSB_FIRST, length - bases[symbol], extra_bits);
}

buffer dcl_pack(rd_span plain, unsigned mode, unsigned low_bits) {
    huffman_code literals = huffman_assign(dcl_literal_lengths, sizeof dcl_literal_lengths, true);
    huffman_code lengths = huffman_assign(dcl_length_lengths, sizeof dcl_length_lengths, true);
    huffman_code distances = huffman_assign(dcl_distance_lengths, DISTANCES, true);
    lz_token *tokens =
        find_matches(plain, (match_rules){.shortest = 2,
                                          .longest = END_LENGTH - 1,
                                          .reach = (size_t)DISTANCES << low_bits,
                                          .shortest_reach = DISTANCES << PAIR_LOW_BITS});
    buffer out = {0};
    put_u8(&out, mode);
    put_u8(&out, low_bits);
    bit_writer bits = {.out = &out};
    for (const lz_token *token = tokens; token->length > 0; token++) {
        if (token->distance > 0) {
            unsigned width = token->length == 2 ? PAIR_LOW_BITS : low_bits;
            put_length(&bits, &lengths, token->length);
            put_code(&bits, LSB_FIRST, &distances, (token->distance - 1) >> width);
            put_number(&bits, LSB_FIRST, token->distance - 1, width);
        } else if (mode == DCL_CODED) {
            put_number(&bits, LSB_FIRST, 0, 1);
            put_code(&bits, LSB_FIRST, &literals, token->byte);
        } else {
            put_number(&bits, LSB_FIRST, (uint32_t)token->byte << 1, 9);
        }
    }
    put_length(&bits, &lengths, END_LENGTH);
    free(tokens);
    return out;
}
