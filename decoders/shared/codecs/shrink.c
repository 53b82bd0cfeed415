#include "shrink.h"

enum { FIRST_STRING = SHRINK_CONTROL + 1, FREE = SHRINK_CONTROL /* as a prefix */ };

typedef struct shrinker {
    rd_reader *in;
    bit_stream bits;
    unsigned width;
    unsigned next_free; /* the lowest, or SHRINK_CODES */
    uint16_t prefixes[SHRINK_CODES];
    uint8_t suffixes[SHRINK_CODES];
    uint8_t spelling[SHRINK_CODES]; /* a string, at its end */
} shrinker;

static bool fail(shrinker *state, const char *cause) {
    bits_close(&state->bits);
    return rd_fail(state->in, RD_CORRUPT, "the shrunk data %s", cause);
}

static void find_free(shrinker *state, unsigned code) {
    while (code < SHRINK_CODES && state->prefixes[code] != FREE) {
        code++;
    }
    state->next_free = code;
}

static bool free_leaves(shrinker *state) {
    bool is_prefix[SHRINK_CODES] = {false};
    for (unsigned code = FIRST_STRING; code < SHRINK_CODES; code++) {
        is_prefix[state->prefixes[code]] = true;
    }
    for (unsigned code = FIRST_STRING; code < SHRINK_CODES; code++) {
        state->prefixes[code] = is_prefix[code] ? state->prefixes[code] : FREE;
    }
    find_free(state, FIRST_STRING);
    return rd_spend(state->in->job, SHRINK_CODES); /* much work for a few bits */
}

static bool obey(shrinker *state, unsigned order) {
    if (order == SHRINK_WIDEN && state->width < SHRINK_WIDEST) {
        state->width++;
        return true;
    }
    return order == SHRINK_FREE_LEAVES ? free_leaves(state) : fail(state, "has an unknown order");
}

static bool read_code(shrinker *state, unsigned *code) {
    *code = bits_get(&state->bits, LSB_FIRST, state->width);
    while (*code == SHRINK_CONTROL) {
        if (!obey(state, bits_get(&state->bits, LSB_FIRST, state->width))) {
            return false;
        }
        *code = bits_get(&state->bits, LSB_FIRST, state->width);
    }
    return bits_ok(&state->bits);
}

/* Empty if the code leads to a free one, or round in a circle. Strings cannot be remembered, since
 * a prefix may be freed and given another meaning. */
static rd_span spell(shrinker *state, unsigned code) {
    size_t at = SHRINK_CODES - 1;
    for (; code >= FIRST_STRING && at > 0; code = state->prefixes[code]) {
        state->spelling[at--] = state->suffixes[code];
    }
    state->spelling[at] = (uint8_t)code;
    return (rd_span){state->spelling + at, code < FREE ? SHRINK_CODES - at : 0};
}

static void unpack_codes(shrinker *state, lz_window *window) {
    unsigned previous = FREE;
    uint8_t initial = 0;
    for (unsigned code = 0; lz_make_room(window) && read_code(state, &code); previous = code) {
        /* The code may use the string that it is about to add, which then ends as it starts. */
        unsigned added = previous != FREE ? state->next_free : SHRINK_CODES;
        if (added < SHRINK_CODES) {
            state->prefixes[added] = (uint16_t)previous;
            state->suffixes[added] = initial;
            find_free(state, added);
        }
        rd_span string = spell(state, code);
        if (string.size == 0) {
            fail(state, "holds a code that means nothing");
            return;
        }
        initial = string.data[0];
        if (added < SHRINK_CODES) {
            state->suffixes[added] = initial;
        }
        lz_write(window, string.data, string.size);
    }
}

void shrink_unpack(rd_reader *in, lz_window *window) {
    shrinker state = {
        .in = in, .bits = bits_open(in), .width = SHRINK_NARROWEST, .next_free = FIRST_STRING};
    for (unsigned code = FIRST_STRING; code < SHRINK_CODES; code++) {
        state.prefixes[code] = FREE;
    }
    unpack_codes(&state, window);
    bits_close(&state.bits);
}
