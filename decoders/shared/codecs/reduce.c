#include "reduce.h"

enum { BYTES = 256, COUNT_WIDTH = 6 };

typedef struct follower_set {
    uint8_t count;
    uint8_t bytes[REDUCE_FOLLOWERS_MAX];
} follower_set;

typedef struct reducer {
    rd_reader *in;
    bit_stream bits;
    uint8_t last; /* whose followers apply */
    follower_set sets[BYTES];
} reducer;

static bool fail(reducer *state, const char *cause) {
    bits_close(&state->bits);
    return rd_fail(state->in, RD_CORRUPT, "the reduced data %s", cause);
}

static uint8_t get(reducer *state, unsigned width) {
    return (uint8_t)bits_get(&state->bits, LSB_FIRST, width);
}

static bool read_sets(reducer *state) {
    for (size_t byte = BYTES; byte-- > 0;) {
        follower_set *set = &state->sets[byte];
        set->count = get(state, COUNT_WIDTH);
        if (set->count > REDUCE_FOLLOWERS_MAX) {
            return fail(state, "has too many followers for a byte");
        }
        for (size_t i = 0; i < set->count; i++) {
            set->bytes[i] = get(state, 8);
        }
    }
    return true;
}

static uint8_t read_byte(reducer *state) {
    const follower_set *set = &state->sets[state->last];
    if (set->count == 0 || get(state, 1)) {
        state->last = get(state, 8);
        return state->last;
    }
    unsigned index = get(state, reduce_index_width(set->count));
    if (index >= set->count) {
        fail(state, "names a follower that its byte lacks");
    }
    state->last = set->bytes[index];
    return state->last;
}

/* The byte behind an escape is 0 for the escape itself. Else it has a length in its low bits, and
 * the top of a distance in the others. */
static bool unpack_token(reducer *state, lz_cursor *out, unsigned factor) {
    uint8_t byte = read_byte(state);
    unsigned both = byte == REDUCE_ESCAPE ? read_byte(state) : 0;
    if (both == 0) {
        return bits_ok(&state->bits) && lz_literal(out, byte);
    }
    unsigned long_length = 0xFFU >> factor;
    unsigned length = both & long_length;
    if (length == long_length) {
        length += read_byte(state);
    }
    unsigned distance = (both >> (8 - factor) << 8 | read_byte(state)) + 1;
    return bits_ok(&state->bits) && lz_match(out, distance, length + REDUCE_SHORTEST);
}

void reduce_unpack(rd_reader *in, lz_window *window, unsigned factor) {
    reducer state = {.in = in, .bits = bits_open(in)};
    window->history = LZ_ZEROS;
    lz_cursor out = lz_begin(window);
    for (bool is_going = read_sets(&state); is_going && lz_wants_more(&out);) {
        is_going = unpack_token(&state, &out, factor);
    }
    lz_end(&out);
    bits_close(&state.bits);
}
