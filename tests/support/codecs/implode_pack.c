#include "implode_pack.h"

#include <stdlib.h>

#include "huffman_code.h"
#include "matches.h"

enum { LITERALS = 256, SYMBOLS = 64, LONG_LENGTH = 63, RUN_MAX = 16 };

/* Every symbol gets a code, used or not. */
static huffman_code put_tree(buffer *out, uint32_t *weights, size_t count) {
    uint8_t lengths[LITERALS];
    for (size_t symbol = 0; symbol < count; symbol++) {
        weights[symbol]++;
    }
    huffman_choose_lengths(lengths, weights, count, HUFFMAN_LENGTH_MAX);
    buffer runs = {0};
    for (size_t at = 0; at < count;) {
        size_t run = 1;
        while (run < RUN_MAX && at + run < count && lengths[at + run] == lengths[at]) {
            run++;
        }
        put_u8(&runs, (run - 1) << 4 | (lengths[at] - 1U));
        at += run;
    }
    put_u8(out, runs.size - 1);
    put_and_free(out, runs);
    return huffman_assign(lengths, count, true);
}

typedef struct implode_codes {
    bool has_literals;
    unsigned shortest, low_bits;
    huffman_code literals, lengths, distances;
} implode_codes;

static void put_trees(buffer *out, implode_codes *codes, const lz_token *token) {
    uint32_t literals[LITERALS] = {0};
    uint32_t lengths[SYMBOLS] = {0};
    uint32_t distances[SYMBOLS] = {0};
    for (; token->length > 0; token++) {
        if (token->distance == 0) {
            literals[token->byte]++;
        } else {
            lengths[rd_min(token->length - codes->shortest, LONG_LENGTH)]++;
            distances[(token->distance - 1) >> codes->low_bits]++;
        }
    }
    if (codes->has_literals) {
        codes->literals = put_tree(out, literals, LITERALS);
    }
    codes->lengths = put_tree(out, lengths, SYMBOLS);
    codes->distances = put_tree(out, distances, SYMBOLS);
}

static void put_token(bit_writer *bits, const implode_codes *codes, const lz_token *token) {
    put_number(bits, LSB_FIRST, token->distance == 0, 1);
    if (token->distance > 0) {
        uint32_t length = token->length - codes->shortest;
        put_number(bits, LSB_FIRST, token->distance - 1, codes->low_bits);
        put_code(bits, LSB_FIRST, &codes->distances, (token->distance - 1) >> codes->low_bits);
        put_code(bits, LSB_FIRST, &codes->lengths, (size_t)rd_min(length, LONG_LENGTH));
        put_number(bits, LSB_FIRST, length - LONG_LENGTH, length >= LONG_LENGTH ? 8 : 0);
    } else if (codes->has_literals) {
        put_code(bits, LSB_FIRST, &codes->literals, token->byte);
    } else {
        put_number(bits, LSB_FIRST, token->byte, 8);
    }
}

buffer implode_pack(rd_span plain, unsigned flags) {
    implode_codes codes = {.has_literals = flags & IMPLODE_LITERAL_TREE,
                           .shortest = flags & IMPLODE_LITERAL_TREE ? 3 : 2,
                           .low_bits = flags & IMPLODE_8K_WINDOW ? 7 : 6};
    lz_token *tokens =
        find_matches(plain, (match_rules){.shortest = codes.shortest,
                                          .longest = codes.shortest + LONG_LENGTH + UINT8_MAX,
                                          .reach = (size_t)SYMBOLS << codes.low_bits,
                                          .history = LZ_ZEROS});
    buffer out = {0};
    put_trees(&out, &codes, tokens);
    bit_writer bits = {.out = &out};
    for (const lz_token *token = tokens; token->length > 0; token++) {
        put_token(&bits, &codes, token);
    }
    free(tokens);
    return out;
}
