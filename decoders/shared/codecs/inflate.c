#include "inflate.h"

#include "huffman.h"

enum { STORED, FIXED, DYNAMIC };
enum { END_SYMBOL = 256, LONGEST_SYMBOL = 285, SYMBOLS = 288, DISTANCES = 32, NEAR_DISTANCES = 30 };
enum { REPEAT_LAST = 16, FEW_ZEROS, MANY_ZEROS, LENGTH_SYMBOLS };

/* Literals and lengths share a code. The value of a length is LENGTH_BIAS more than its base. */
enum { LENGTH_BIAS = END_SYMBOL };

typedef struct inflater {
    rd_reader *in;
    bit_stream bits;
    lz_window *window;
    inflate_variant variant;
    bool has_fixed_codes;
    huffman_table symbols, distances;
    huffman_entry symbol_meanings[SYMBOLS], distance_meanings[DISTANCES];
} inflater;

static bool fail(inflater *state, const char *cause) {
    bits_close(&state->bits);
    return rd_fail(state->in, RD_CORRUPT, "a deflate block %s", cause);
}

static unsigned get(inflater *state, unsigned width) {
    return bits_get(&state->bits, LSB_FIRST, width);
}

/* Each range starts where the last one ends. After two groups without extra bits, every group of
 * 2^group_bits symbols has one more. */
static void assign_ranges(huffman_entry *meanings, unsigned count, unsigned base,
                          unsigned group_bits) {
    for (unsigned i = 0; i < count; i++) {
        unsigned extra_bits = (unsigned)rd_max(i >> group_bits, 1) - 1;
        meanings[i] = HUFFMAN_MEANING(base, extra_bits);
        base += 1U << extra_bits;
    }
}

static void assign_meanings(inflater *state) {
    const huffman_entry invalid = HUFFMAN_MEANING(HUFFMAN_INVALID, 0);
    huffman_entry *symbols = state->symbol_meanings;
    huffman_entry *distances = state->distance_meanings;
    for (unsigned symbol = 0; symbol <= END_SYMBOL; symbol++) {
        symbols[symbol] = HUFFMAN_MEANING(symbol, 0);
    }
    assign_ranges(symbols + END_SYMBOL + 1, LONGEST_SYMBOL - END_SYMBOL, LENGTH_BIAS + 3, 2);
    assign_ranges(distances, DISTANCES, 1, 1);
    symbols[LONGEST_SYMBOL + 1] = symbols[LONGEST_SYMBOL + 2] = invalid;
    if (state->variant == INFLATE_DEFLATE64) {
        symbols[LONGEST_SYMBOL] = HUFFMAN_MEANING(LENGTH_BIAS + 3, 16);
    } else {
        symbols[LONGEST_SYMBOL] = HUFFMAN_MEANING(LENGTH_BIAS + 258, 0);
        distances[NEAR_DISTANCES] = distances[NEAR_DISTANCES + 1] = invalid;
    }
}

static huffman_shape build(huffman_table *table, const uint8_t *lengths, size_t count,
                           const huffman_entry *meanings) {
    return huffman_build(
        table, (huffman_spec){
                   .lengths = lengths, .count = count, .order = LSB_FIRST, .meanings = meanings});
}

static bool is_usable(huffman_shape shape) {
    return shape != HUFFMAN_INCOMPLETE && shape != HUFFMAN_IMPOSSIBLE;
}

/* The lengths of the distances' codes follow those of the symbols'. */
static bool build_codes(inflater *state, const uint8_t *lengths, size_t symbols, size_t distances) {
    return (is_usable(build(&state->symbols, lengths, symbols, state->symbol_meanings)) &&
            is_usable(build(&state->distances, lengths + symbols, distances,
                            state->distance_meanings))) ||
           fail(state, "has lengths that make no complete code");
}

static bool use_fixed_codes(inflater *state) {
    if (state->has_fixed_codes) {
        return true;
    }
    uint8_t lengths[SYMBOLS + DISTANCES];
    for (size_t symbol = 0; symbol < SYMBOLS; symbol++) {
        lengths[symbol] = symbol < 144 || symbol >= 280 ? 8 : symbol < END_SYMBOL ? 9 : 7;
    }
    memset(lengths + SYMBOLS, 5, DISTANCES);
    state->has_fixed_codes = true;
    return build_codes(state, lengths, SYMBOLS, DISTANCES);
}

/* The code in which the lengths of the block's two codes are written. */
static bool read_length_code(inflater *state, huffman_table *table) {
    static const uint8_t order[LENGTH_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                  11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint8_t lengths[LENGTH_SYMBOLS] = {0};
    unsigned count = 4 + get(state, 4);
    for (unsigned i = 0; i < count; i++) {
        lengths[order[i]] = (uint8_t)get(state, 3);
    }
    return build(table, lengths, LENGTH_SYMBOLS, NULL) == HUFFMAN_COMPLETE ||
           fail(state, "has no complete code for its code lengths");
}

static bool read_lengths(inflater *state, const huffman_table *table, uint8_t *lengths,
                         size_t count) {
    for (size_t done = 0; done < count;) {
        unsigned symbol = huffman_get(table, &state->bits, LSB_FIRST);
        if (symbol < REPEAT_LAST) {
            lengths[done++] = (uint8_t)symbol;
            continue;
        }
        size_t run =
            symbol == MANY_ZEROS ? 11 + get(state, 7) : 3 + get(state, symbol == FEW_ZEROS ? 3 : 2);
        if (run > count - done || (symbol == REPEAT_LAST && done == 0)) {
            return fail(state, "has a run of code lengths that does not fit");
        }
        memset(lengths + done, symbol == REPEAT_LAST ? lengths[done - 1] : 0, run);
        done += run;
    }
    return lengths[END_SYMBOL] != 0 || fail(state, "has no code for its end");
}

static bool read_codes(inflater *state) {
    uint8_t lengths[SYMBOLS + DISTANCES] = {0};
    size_t symbols = END_SYMBOL + 1 + get(state, 5);
    size_t distances = 1 + get(state, 5);
    huffman_table *length_code = &state->distances; /* which is free until the lengths are read */
    state->has_fixed_codes = false;
    return read_length_code(state, length_code) &&
           read_lengths(state, length_code, lengths, symbols + distances) &&
           build_codes(state, lengths, symbols, distances);
}

typedef enum token_result { GO_ON, BLOCK_END, BAD_CODE, STOPPED } token_result;

/* Any literals, and the copy or the end that follows them. */
CODEC_INLINE token_result unpack_sequence(const inflater *state, bit_stream *bits, lz_cursor *out) {
    bits_refill(bits, LSB_FIRST);
    huffman_entry symbol = huffman_take(&state->symbols, bits, LSB_FIRST);
    while (huffman_value(symbol) < END_SYMBOL) {
        if (!bits_ok(bits) || !lz_literal(out, (uint8_t)huffman_value(symbol))) {
            return STOPPED;
        }
        symbol = huffman_take_refilled(&state->symbols, bits, LSB_FIRST);
    }
    if (huffman_value(symbol) == END_SYMBOL || huffman_value(symbol) == HUFFMAN_INVALID) {
        return huffman_value(symbol) == END_SYMBOL ? BLOCK_END : BAD_CODE;
    }
    unsigned length = huffman_take_extra(symbol, bits, LSB_FIRST) - LENGTH_BIAS;
    huffman_entry range = huffman_take(&state->distances, bits, LSB_FIRST);
    if (huffman_value(range) == HUFFMAN_INVALID) {
        return BAD_CODE;
    }
    /* Only Deflate64 can have used up the refill by now. */
    unsigned distance = huffman_value(range) + bits_get(bits, LSB_FIRST, huffman_extra_bits(range));
    return bits_ok(bits) && lz_match(out, distance, length) ? GO_ON : STOPPED;
}

static bool unpack_tokens(inflater *state) {
    bit_stream bits = state->bits;
    lz_cursor out = lz_begin(state->window);
    token_result result = GO_ON;
    while (result == GO_ON) {
        result = unpack_sequence(state, &bits, &out);
    }
    lz_end(&out);
    state->bits = bits;
    return result == BAD_CODE ? fail(state, "holds a code that means nothing")
                              : result == BLOCK_END;
}

static bool copy_stored(inflater *state) {
    bits_close(&state->bits);
    uint16_t size = rd_u16le(state->in);
    if ((size ^ rd_u16le(state->in)) != UINT16_MAX) {
        return fail(state, "has a size that disagrees with its complement");
    }
    return lz_write_from(state->window, state->in, size);
}

static bool unpack_block(inflater *state) {
    switch (get(state, 2)) {
    case STORED:
        return copy_stored(state);
    case FIXED:
        return use_fixed_codes(state) && unpack_tokens(state);
    case DYNAMIC:
        return read_codes(state) && unpack_tokens(state);
    default:
        return fail(state, "is of the reserved type");
    }
}

void inflate_unpack(rd_reader *in, lz_window *window, inflate_variant variant) {
    inflater state = {.in = in, .bits = bits_open(in), .window = window, .variant = variant};
    assign_meanings(&state);
    for (bool is_last = false; !is_last;) {
        is_last = get(&state, 1);
        if (!unpack_block(&state) || !bits_ok(&state.bits)) {
            break;
        }
    }
    bits_close(&state.bits);
}
