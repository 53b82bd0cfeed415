#include "deflate_pack.h"

#include <stdlib.h>

#include "huffman_code.h"
#include "matches.h"

enum { END_SYMBOL = 256, LONGEST_SYMBOL = 285, SYMBOLS = 288, DISTANCES = 32, LENGTH_SYMBOLS = 19 };
enum { SHORTEST = 3, LONGEST = 258, CODE_BITS = 15, LENGTH_CODE_BITS = 7, BLOCK_TOKENS = 16384 };

/* A symbol and its extra bits. */
typedef struct ranged {
    unsigned symbol, extra, width;
} ranged;

typedef struct block {
    const lz_token *first, *end;
    rd_span plain;
    inflate_variant variant;
} block;

static ranged find_range(unsigned number, unsigned group) {
    unsigned width = 0;
    while (number >> width >= 2 * group) {
        width++;
    }
    return (ranged){width * group + (number >> width), number, width};
}

static ranged symbol_of(const lz_token *token, inflate_variant variant) {
    if (token->distance == 0) {
        return (ranged){.symbol = token->byte};
    }
    if (token->length >= LONGEST) {
        return (ranged){LONGEST_SYMBOL, token->length - SHORTEST,
                        variant == INFLATE_DEFLATE64 ? 16 : 0};
    }
    ranged length = find_range(token->length - SHORTEST, 4);
    length.symbol += END_SYMBOL + 1;
    return length;
}

static ranged distance_of(const lz_token *token) {
    return find_range(token->distance - 1, 2);
}

static void put_ranged(bit_writer *bits, const huffman_code *code, ranged value) {
    put_code(bits, LSB_FIRST, code, value.symbol);
    put_number(bits, LSB_FIRST, value.extra, value.width);
}

static void put_tokens(bit_writer *bits, const block *part, const uint8_t *lengths) {
    huffman_code symbols = huffman_assign(lengths, SYMBOLS, false);
    huffman_code distances = huffman_assign(lengths + SYMBOLS, DISTANCES, false);
    for (const lz_token *token = part->first; token < part->end; token++) {
        put_ranged(bits, &symbols, symbol_of(token, part->variant));
        if (token->distance > 0) {
            put_ranged(bits, &distances, distance_of(token));
        }
    }
    put_code(bits, LSB_FIRST, &symbols, END_SYMBOL);
}

/* Codes the code length at `*at`, with as many equal ones as can go with it. */
static ranged take_run(const buffer *lengths, size_t *at) {
    const uint8_t *here = lengths->data + *at;
    unsigned most = *here == 0 ? 138 : *at > 0 && here[-1] == *here ? 6 : 1;
    unsigned run = 1;
    while (run < most && *at + run < lengths->size && here[run] == *here) {
        run++;
    }
    *at += run < 3 ? 1 : run;
    if (run < 3) {
        return (ranged){.symbol = *here};
    }
    return *here != 0 ? (ranged){16, run - 3, 2}
           : run < 11 ? (ranged){17, run - 3, 3}
                      : (ranged){18, run - 11, 7};
}

static void put_lengths(bit_writer *bits, const buffer *lengths) {
    static const uint8_t order[] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                    11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint32_t weights[LENGTH_SYMBOLS] = {0};
    for (size_t at = 0; at < lengths->size;) {
        weights[take_run(lengths, &at).symbol]++;
    }
    uint8_t widths[LENGTH_SYMBOLS];
    huffman_choose_lengths(widths, weights, LENGTH_SYMBOLS, LENGTH_CODE_BITS);
    put_number(bits, LSB_FIRST, LENGTH_SYMBOLS - 4, 4);
    for (size_t i = 0; i < LENGTH_SYMBOLS; i++) {
        put_number(bits, LSB_FIRST, widths[order[i]], 3);
    }
    huffman_code code = huffman_assign(widths, LENGTH_SYMBOLS, false);
    for (size_t at = 0; at < lengths->size;) {
        put_ranged(bits, &code, take_run(lengths, &at));
    }
}

/* Writes how many lengths there are, without the zeros at their end, and lists them. */
static void put_count(bit_writer *bits, buffer *list, const uint8_t *lengths, unsigned least,
                      unsigned count) {
    while (count > least && lengths[count - 1] == 0) {
        count--;
    }
    put_number(bits, LSB_FIRST, count - least, 5);
    put_bytes(list, lengths, count);
}

static void put_dynamic(bit_writer *bits, const block *part) {
    uint32_t weights[SYMBOLS + DISTANCES] = {[END_SYMBOL] = 1};
    for (const lz_token *token = part->first; token < part->end; token++) {
        weights[symbol_of(token, part->variant).symbol]++;
        if (token->distance > 0) {
            weights[SYMBOLS + distance_of(token).symbol]++;
        }
    }
    uint8_t lengths[SYMBOLS + DISTANCES];
    huffman_choose_lengths(lengths, weights, SYMBOLS, CODE_BITS);
    huffman_choose_lengths(lengths + SYMBOLS, weights + SYMBOLS, DISTANCES, CODE_BITS);
    buffer list = {0};
    put_number(bits, LSB_FIRST, 2, 2);
    put_count(bits, &list, lengths, END_SYMBOL + 1, SYMBOLS);
    put_count(bits, &list, lengths + SYMBOLS, 1, DISTANCES);
    put_lengths(bits, &list);
    buffer_free(&list);
    put_tokens(bits, part, lengths);
}

static void put_fixed(bit_writer *bits, const block *part) {
    uint8_t lengths[SYMBOLS + DISTANCES];
    memset(lengths, 8, SYMBOLS);
    memset(lengths + 144, 9, END_SYMBOL - 144);
    memset(lengths + END_SYMBOL, 7, 24);
    memset(lengths + SYMBOLS, 5, DISTANCES);
    put_number(bits, LSB_FIRST, 1, 2);
    put_tokens(bits, part, lengths);
}

static void put_stored(bit_writer *bits, const block *part) {
    put_number(bits, LSB_FIRST, 0, 2);
    bits->room = 0;
    put_le16(bits->out, part->plain.size);
    put_le16(bits->out, ~part->plain.size);
    put_bytes(bits->out, part->plain.data, part->plain.size);
}

/* A block holds no more than a stored one can. */
static void advance(block *part, size_t tokens) {
    part->first = part->end;
    part->plain.data += part->plain.size;
    part->plain.size = 0;
    for (;
         tokens > 0 && part->end->length > 0 && part->plain.size + part->end->length <= UINT16_MAX;
         tokens--) {
        part->plain.size += part->end++->length;
    }
}

buffer deflate_pack(rd_span plain, deflate_style style) {
    static void (*const writers[])(bit_writer *, const block *) = {[DEFLATE_DYNAMIC] = put_dynamic,
                                                                   [DEFLATE_FIXED] = put_fixed,
                                                                   [DEFLATE_STORED] = put_stored};
    bool is_64 = style.variant == INFLATE_DEFLATE64;
    lz_token *tokens = find_matches(plain, (match_rules){.shortest = SHORTEST,
                                                         .longest = is_64 ? UINT16_MAX : LONGEST,
                                                         .reach = is_64 ? 65536 : 32768});
    buffer out = {0};
    bit_writer bits = {.out = &out};
    block part = {.end = tokens,
                  .plain = {plain.size > 0 ? plain.data : (const uint8_t *)"", 0},
                  .variant = style.variant};
    for (size_t turn = 0; turn == 0 || part.end->length > 0; turn++) {
        advance(&part, style.block_tokens > 0 ? style.block_tokens : BLOCK_TOKENS);
        put_number(&bits, LSB_FIRST, part.end->length == 0, 1);
        writers[style.blocks == DEFLATE_IN_TURN ? turn % RD_COUNT(writers) : style.blocks](&bits,
                                                                                           &part);
    }
    free(tokens);
    return out;
}
