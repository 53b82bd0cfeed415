#include "static_huffman_pack.h"

#include <stdlib.h>

#include "support/codecs/huffman_code.h"
#include "support/codecs/matches.h"

enum { SYMBOLS = 510 };

typedef struct alphabet {
    uint32_t weights[SYMBOLS];
    size_t count; /* up to the last symbol that is used; 0 if that is the only one */
    size_t last;
    huffman_code code;
} alphabet;

static void make_code(alphabet *letters) {
    size_t used = 0;
    for (size_t symbol = 0; symbol < SYMBOLS; symbol++) {
        if (letters->weights[symbol] > 0) {
            used++;
            letters->last = symbol;
        }
    }
    if (used > 1) {
        uint8_t lengths[SYMBOLS] = {0};
        letters->count = letters->last + 1;
        huffman_choose_lengths(lengths, letters->weights, letters->count, HUFFMAN_LENGTH_MAX);
        letters->code = huffman_assign(lengths, letters->count, false);
    }
}

/* Without a writer, the symbol is only counted. */
static void put_symbol(bit_writer *bits, alphabet *letters, size_t symbol, size_t extra,
                       unsigned extra_width) {
    if (bits == NULL) {
        letters->weights[symbol]++;
        return;
    }
    if (letters->count > 0) {
        put_code(bits, MSB_FIRST, &letters->code, symbol);
    }
    put_bits(bits, (uint32_t)extra, extra_width);
}

static void put_count(bit_writer *bits, const alphabet *letters, unsigned width) {
    put_bits(bits, (uint32_t)letters->count, width);
    if (letters->count == 0) {
        put_bits(bits, (uint32_t)letters->last, width);
    }
}

static size_t zeros_at(const alphabet *letters, size_t start, size_t most) {
    size_t run = 0;
    while (run < most && start + run < letters->count && letters->code.lengths[start + run] == 0) {
        run++;
    }
    return run;
}

static void put_small_code(bit_writer *bits, const alphabet *letters, unsigned width, bool skips) {
    put_count(bits, letters, width);
    for (size_t symbol = 0; symbol < letters->count; symbol++) {
        unsigned length = letters->code.lengths[symbol];
        if (length < 7) {
            put_bits(bits, length, 3);
        } else {
            put_bits(bits, (1U << (length - 3)) - 2, length - 3);
        }
        if (skips && symbol == 2) {
            size_t run = zeros_at(letters, symbol + 1, 3);
            put_bits(bits, (uint32_t)run, 2);
            symbol += run;
        }
    }
}

static void put_lengths(bit_writer *bits, alphabet *lengths, const alphabet *symbols) {
    for (size_t symbol = 0; symbol < symbols->count;) {
        size_t run = zeros_at(symbols, symbol, SYMBOLS);
        if (run >= 20) {
            put_symbol(bits, lengths, 2, run - 20, 9);
        } else if (run >= 3 && run <= 18) {
            put_symbol(bits, lengths, 1, run - 3, 4);
        } else {
            put_symbol(bits, lengths, run > 0 ? 0 : symbols->code.lengths[symbol] + 2U, 0, 0);
            run = 1;
        }
        symbol += run;
    }
}

static void put_token(bit_writer *bits, alphabet *symbols, alphabet *distances, lz_token token) {
    if (token.distance == 0) {
        put_symbol(bits, symbols, token.byte, 0, 0);
        return;
    }
    uint32_t back = token.distance - 1;
    unsigned width = back == 0 ? 0 : 32 - (unsigned)__builtin_clz(back);
    put_symbol(bits, symbols, 253 + token.length, 0, 0);
    put_symbol(bits, distances, width, back - (1U << width >> 1), width - (width > 0));
}

static void put_block(bit_writer *bits, const lz_token *tokens, size_t count, unsigned reach) {
    alphabet symbols = {0};
    alphabet distances = {0};
    alphabet lengths = {0};
    for (size_t i = 0; i < count; i++) {
        put_token(NULL, &symbols, &distances, tokens[i]);
    }
    make_code(&symbols);
    make_code(&distances);
    put_lengths(NULL, &lengths, &symbols);
    make_code(&lengths);

    put_bits(bits, (uint32_t)count, 16);
    put_small_code(bits, &lengths, 5, true);
    put_count(bits, &symbols, 9);
    put_lengths(bits, &lengths, &symbols);
    put_small_code(bits, &distances, reach, false);
    for (size_t i = 0; i < count; i++) {
        put_token(bits, &symbols, &distances, tokens[i]);
    }
}

buffer static_huffman_pack(rd_span plain, static_huffman_reach reach, size_t block_tokens) {
    size_t window = reach == STATIC_HUFFMAN_NEAR ? 8192 : 65536;
    lz_token *tokens =
        find_matches(plain, (match_rules){.shortest = 3, .longest = 256, .reach = window});
    buffer out = {0};
    bit_writer bits = {.out = &out};
    for (const lz_token *block = tokens; block->length > 0;) {
        size_t count = 0;
        while (count < block_tokens && block[count].length > 0) {
            count++;
        }
        put_block(&bits, block, count, reach);
        block += count;
    }
    free(tokens);
    return out;
}
