/* PAK's crushing: LZW that flags its literals while they are frequent, and that replaces little
 * used strings once its dictionary is full. */
#include "arc_methods.h"

enum { END_CODE = 256, FIRST_STRING, CODES = 1 << ARC_WIDEST, NO_CODE = CODES };
enum { RECENT = 500, MANY_STRINGS = 375, NEW_CREDIT = 2, USED_CREDIT = 4 };

typedef struct crusher {
    unsigned count, width, previous, last_examined;
    unsigned codes_read, recent_strings;
    bool was_string[RECENT];
    uint16_t prefix[CODES];
    uint8_t last[CODES], credit[CODES];
    uint8_t spelling[CODES]; /* filled from its end */
} crusher;

static bool flags_literals(const crusher *state) {
    return state->recent_strings < MANY_STRINGS;
}

static unsigned read_code(const crusher *state, bit_stream *bits) {
    if (flags_literals(state)) {
        return bits_get(bits, LSB_FIRST, 1) ? END_CODE + bits_get(bits, LSB_FIRST, state->width)
                                            : bits_get(bits, LSB_FIRST, 8);
    }
    unsigned code = bits_get(bits, LSB_FIRST, state->width);
    return code < END_CODE ? code ^ 0xFF : code;
}

/* Spells a string and credits all its prefixes. Empty if replacements have made it a loop. */
static rd_span spell(crusher *state, unsigned code) {
    size_t start = CODES - 1;
    for (; code >= FIRST_STRING && start > 0; code = state->prefix[code]) {
        state->credit[code] = USED_CREDIT;
        state->spelling[start--] = state->last[code];
    }
    state->spelling[start] = (uint8_t)code;
    return (rd_span){state->spelling + start, code < END_CODE ? CODES - start : 0};
}

/* Goes round taking credit, up to a string that has none left; else the poorest is given up. */
static unsigned choose_victim(crusher *state) {
    unsigned code = state->last_examined;
    unsigned victim = code;
    unsigned least = UINT8_MAX + 1;
    do {
        code = code + 1 == CODES ? FIRST_STRING : code + 1;
        if (state->credit[code] < least) {
            victim = code;
            least = state->credit[code];
        }
    } while (--state->credit[code] != 0 && code != state->last_examined);
    state->last_examined = code;
    return victim;
}

static void add_string(crusher *state, uint8_t last) {
    unsigned code = state->count < CODES ? state->count++ : choose_victim(state);
    state->prefix[code] = (uint16_t)state->previous;
    state->last[code] = last;
    state->credit[code] = NEW_CREDIT;
}

/* Gives a code's string, and adds the one that it completes. Empty if there is no such code. */
static rd_span follow(crusher *state, unsigned code) {
    bool has_previous = state->previous != NO_CODE;
    if (code == state->count && code < CODES && has_previous) {
        add_string(state, spell(state, state->previous).data[0]);
        rd_span string = spell(state, code);
        state->credit[code] = NEW_CREDIT;
        return string;
    }
    if (code >= state->count) {
        return (rd_span){0};
    }
    rd_span string = spell(state, code);
    if (has_previous) {
        add_string(state, string.data[0]);
    }
    return string;
}

static void adapt(crusher *state, unsigned code) {
    bool *oldest = &state->was_string[state->codes_read++ % RECENT];
    state->recent_strings -= *oldest;
    *oldest = code >= FIRST_STRING;
    state->recent_strings += *oldest;
    state->previous = code;
    unsigned needed = state->count - (flags_literals(state) ? FIRST_STRING : 1);
    state->width += needed >> state->width != 0;
}

void archives_uncrush(rd_reader *in, lz_window *window) {
    crusher *state = rd_allocate(in->job, sizeof *state);
    if (state == NULL) {
        return;
    }
    state->count = state->last_examined = FIRST_STRING;
    state->width = 1;
    state->previous = NO_CODE;
    bit_stream bits = bits_open(in);
    for (unsigned code = read_code(state, &bits); code != END_CODE && bits_ok(&bits);
         code = read_code(state, &bits)) {
        rd_span string = follow(state, code);
        if (string.size == 0) {
            bits_close(&bits);
            rd_fail(in, RD_CORRUPT, "LZW code %u is not in the dictionary", code);
        }
        if (string.size == 0 || !lz_write(window, string.data, string.size)) {
            break;
        }
        adapt(state, code);
    }
    if (bits_ok(&bits)) { /* running out is no fault in itself: the size and the CRC tell */
        bits_close(&bits);
    }
    rd_release(in->job, state);
}
