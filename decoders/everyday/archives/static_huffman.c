#include "static_huffman.h"

#include "shared/codecs/huffman.h"

enum { LITERALS = 256, LEAST_LENGTH = 3, SYMBOLS = 510, SYMBOL_COUNT_WIDTH = 9, DISTANCES = 17 };

/* The code in which the symbols' lengths are written: three kinds of zeros, then 1 to 16. */
enum { ONE_ZERO, FEW_ZEROS, MANY_ZEROS, LENGTH_SYMBOLS = 19, LENGTH_COUNT_WIDTH = 5 };

enum { UNFLUSHED_BYTES = 2 /* some packers leave out the last zeros */ };

typedef struct unpacker {
    rd_reader *in;
    bit_stream bits;
    lz_window *window;
    huffman_table symbols, distances;
} unpacker;

static bool fail(unpacker *state, const char *cause) {
    bits_close(&state->bits);
    return rd_fail(state->in, RD_CORRUPT, "a packed block %s", cause);
}

static unsigned get(unpacker *state, unsigned width) {
    return bits_get(&state->bits, MSB_FIRST, width);
}

/* ---- Codes ---------------------------------------------------------------------------------- */

/* Only a complete code is taken, so that all bits decode as some symbol. */
static bool build(unpacker *state, huffman_table *table, const uint8_t *lengths, size_t count) {
    huffman_spec spec = {.lengths = lengths, .count = count, .order = MSB_FIRST};
    return huffman_build(table, spec) == HUFFMAN_COMPLETE ||
           fail(state, "has lengths that make no complete code");
}

/* A count of 0 is followed by the only symbol, in a field of the same width. */
static bool read_lone_symbol(unpacker *state, huffman_table *table, unsigned width, unsigned most) {
    unsigned symbol = get(state, width);
    huffman_build_constant(table, (uint16_t)symbol);
    return symbol < most || fail(state, "uses a symbol that does not exist");
}

/* Three bits, and from 7 on a set bit for each step further. */
static uint8_t read_plain_length(unpacker *state) {
    unsigned length = get(state, 3);
    if (length == 7) {
        while (length <= HUFFMAN_LENGTH_MAX && get(state, 1) != 0) {
            length++;
        }
    }
    return (uint8_t)length;
}

/* The code of lengths, which may skip up to three symbols behind its zeros, or of distances. */
static bool read_small_code(unpacker *state, huffman_table *table, unsigned width, unsigned most) {
    uint8_t lengths[LENGTH_SYMBOLS] = {0};
    unsigned count = get(state, width);
    if (count == 0) {
        return read_lone_symbol(state, table, width, most);
    }
    if (count > most) {
        return fail(state, "has too many codes");
    }
    for (unsigned symbol = 0; symbol < count; symbol++) {
        lengths[symbol] = read_plain_length(state);
        if (most == LENGTH_SYMBOLS && symbol == MANY_ZEROS) {
            symbol += get(state, 2);
        }
    }
    return build(state, table, lengths, count);
}

static bool read_symbol_code(unpacker *state, const huffman_table *length_code) {
    uint8_t lengths[SYMBOLS] = {0};
    unsigned count = get(state, SYMBOL_COUNT_WIDTH);
    if (count == 0) {
        return read_lone_symbol(state, &state->symbols, SYMBOL_COUNT_WIDTH, SYMBOLS);
    }
    if (count > SYMBOLS) {
        return fail(state, "has too many codes");
    }
    for (unsigned done = 0; done < count;) {
        unsigned code = huffman_get(length_code, &state->bits, MSB_FIRST);
        if (code > MANY_ZEROS) {
            lengths[done++] = (uint8_t)(code - MANY_ZEROS);
        } else if (code == ONE_ZERO) {
            done++;
        } else {
            done += code == FEW_ZEROS ? 3 + get(state, 4) : 20 + get(state, 9);
        }
    }
    return build(state, &state->symbols, lengths, count);
}

static bool read_codes(unpacker *state, static_huffman_reach reach) {
    huffman_table *length_code = &state->distances; /* which is free until the lengths are read */
    return read_small_code(state, length_code, LENGTH_COUNT_WIDTH, LENGTH_SYMBOLS) &&
           read_symbol_code(state, length_code) &&
           read_small_code(state, &state->distances, reach, DISTANCES);
}

/* ---- Blocks --------------------------------------------------------------------------------- */

/* The code gives the width of the distance less 1, whose highest bit then goes without saying. */
CODEC_INLINE unsigned take_distance(const unpacker *state, bit_stream *bits) {
    unsigned width = huffman_value(huffman_take(&state->distances, bits, MSB_FIRST));
    return (1U << width >> 1) + bits_take(bits, MSB_FIRST, width - (width > 0)) + 1;
}

CODEC_INLINE bool unpack_token(const unpacker *state, bit_stream *bits, lz_cursor *out) {
    if (__builtin_expect(bits->count < HUFFMAN_QUICK_BITS, 0)) {
        bits_refill(bits, MSB_FIRST);
    }
    unsigned symbol = huffman_value(huffman_take_refilled(&state->symbols, bits, MSB_FIRST));
    if (symbol < LITERALS) {
        return bits_ok(bits) && lz_literal(out, (uint8_t)symbol);
    }
    unsigned distance = take_distance(state, bits);
    return bits_ok(bits) && lz_match(out, distance, symbol - LITERALS + LEAST_LENGTH);
}

/* Whether all of them were unpacked. */
static bool unpack_tokens(unpacker *state, unsigned count) {
    bit_stream bits = state->bits;
    lz_cursor out = lz_begin(state->window);
    while (count > 0 && lz_wants_more(&out) && unpack_token(state, &bits, &out)) {
        count--;
    }
    lz_end(&out);
    state->bits = bits;
    return count == 0;
}

void archives_unpack_static_huffman(rd_reader *in, lz_window *window, static_huffman_reach reach) {
    unpacker state = {.in = in, .bits = bits_open_padded(in, UNFLUSHED_BYTES), .window = window};
    while (lz_make_room(window)) {
        unsigned count = (uint16_t)(get(&state, 16) - 1) + 1U; /* 0 stands for 65,536 */
        if (!read_codes(&state, reach) || !unpack_tokens(&state, count)) {
            break;
        }
    }
    bits_close(&state.bits);
}
