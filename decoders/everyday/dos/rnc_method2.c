/* RNC method 2: literals and matches under a fixed prefix code, highest bit first.
 *
 * Nearly every token is some bits and then one byte: a literal, or the low byte of a distance. One
 * table resolves the bits, and both kinds become the same copy, so nothing branches on the kind. */
#include "dos/rnc_codings.h"

enum {
    TOKEN_BITS = 11, /* the longest length code and the longest distance code */
    DISTANCE_BITS = 6,
    LENGTH_MAX = 8, /* of a token in the table */
    LONG_MATCH_BASE = 8,
    RUN_BITS = 4,
    RUN_BASE = 12,
    RUN_STEP = 4,
};

typedef enum token_kind { MATCH, LITERAL, LITERAL_RUN, LONG_MATCH } token_kind;

typedef struct token {
    uint8_t width;
    uint8_t kind;
    uint8_t length;
    uint8_t distance_high;
} token;

typedef struct token_table {
    token tokens[1 << TOKEN_BITS];
    token distances[1 << DISTANCE_BITS];
} token_table;

static const struct {
    const char *code;
    token meaning;
    bool has_distance_code;
} token_codes[] = {
    {"0", {.kind = LITERAL, .length = 1}, false},
    {"110", {.length = 2}, false},
    {"1110", {.length = 3}, true},
    {"1000", {.length = 4}, true},
    {"1010", {.length = 5}, true},
    {"10010", {.length = 6}, true},
    {"10011", {.length = 7}, true},
    {"10110", {.length = 8}, true},
    {"10111", {.kind = LITERAL_RUN}, false},
    {"1111", {.kind = LONG_MATCH}, false},
};

/* By the distance's high byte. */
static const char *const distance_codes[] = {
    "0",      "110",    "1000",   "1001",   "10101",  "10111",  "11101",  "11111",
    "101000", "101001", "101100", "101101", "111000", "111001", "111100", "111101"};

/* Enters a token at every index that starts with one code and goes on with another. */
static void enter(token *table, unsigned index_bits, const char *first, const char *second,
                  token meaning) {
    const char *parts[] = {first, second};
    size_t prefix = 0;
    for (size_t part = 0; part < RD_COUNT(parts); part++) {
        for (const char *bit = parts[part]; *bit != '\0'; bit++, meaning.width++) {
            prefix = 2 * prefix + (*bit == '1');
        }
    }
    size_t count = (size_t)1 << (index_bits - meaning.width);
    for (size_t i = 0; i < count; i++) {
        table[prefix * count + i] = meaning;
    }
}

static void fill_table(token_table *table) {
    for (size_t i = 0; i < RD_COUNT(token_codes); i++) {
        token meaning = token_codes[i].meaning;
        bool has_distance = token_codes[i].has_distance_code;
        for (size_t high = 0; high < (has_distance ? RD_COUNT(distance_codes) : 1); high++) {
            meaning.distance_high = (uint8_t)high;
            enter(table->tokens, TOKEN_BITS, token_codes[i].code,
                  has_distance ? distance_codes[high] : "", meaning);
        }
    }
    for (size_t high = 0; high < RD_COUNT(distance_codes); high++) {
        enter(table->distances, DISTANCE_BITS, "", distance_codes[high],
              (token){.distance_high = (uint8_t)high});
    }
}

/* The unused bits, which are the lowest of the last byte of bits, and then the next two bytes. */
static inline uint64_t look_ahead(const rnc_cursor *at) {
    return at->bits << 16 | rd_be16(at->next);
}

static inline size_t peek_bits(const rnc_cursor *at, unsigned width) {
    return (size_t)(look_ahead(at) >> (at->bit_count + 16 - width)) & (((size_t)1 << width) - 1);
}

static inline void skip_bits(rnc_cursor *at, unsigned width) {
    unsigned bytes = (width + (7 - at->bit_count)) / 8;
    at->bits = look_ahead(at) >> (16 - 8 * bytes);
    at->next += bytes;
    at->bit_count = (at->bit_count - width) % 8;
}

static inline size_t distance_of(token meaning, uint8_t low) {
    return ((size_t)meaning.distance_high << 8 | low) + 1;
}

/* Takes a token whose bits have been skipped. */
static void take_any_token(rnc_buffers *buffers, const token_table *table, token meaning) {
    rnc_cursor *at = &buffers->at;
    if (meaning.kind == LITERAL) {
        rnc_copy_run(buffers, at, 1);
    } else if (meaning.kind == MATCH) {
        rnc_copy_match(buffers, at, distance_of(meaning, *at->next++), meaning.length);
    } else if (meaning.kind == LITERAL_RUN) {
        size_t size = RUN_BASE + RUN_STEP * peek_bits(at, RUN_BITS);
        skip_bits(at, RUN_BITS);
        rnc_copy_run(buffers, at, size);
    } else if (*at->next == 0) {
        at->next++; /* a chunk's end, and a bit that says whether another follows */
        skip_bits(at, 1);
    } else {
        size_t length = LONG_MATCH_BASE + (size_t)*at->next++;
        token distance = table->distances[peek_bits(at, DISTANCE_BITS)];
        skip_bits(at, distance.width);
        rnc_copy_match(buffers, at, distance_of(distance, *at->next++), length);
    }
}

/* False, with the cursor unmoved, unless this is a literal or a short match without overlap. */
static inline bool take_quick_token(const rnc_buffers *buffers, rnc_cursor *at, token meaning) {
    size_t distance = distance_of(meaning, *at->next);
    bool is_literal = meaning.kind == LITERAL;
    size_t reach = distance & ((size_t)is_literal - 1);
    bool is_quick = (meaning.kind <= LITERAL) & (meaning.length <= distance) &
                    (reach <= (size_t)(at->out - buffers->unpacked)) & (buffers->key == 0);
    if (__builtin_expect(is_quick, true)) {
        const uint8_t *sources[] = {[MATCH] = at->out - reach, [LITERAL] = at->next};
        memmove(at->out, sources[meaning.kind], LENGTH_MAX);
        at->out += meaning.length;
        at->next++;
    }
    return is_quick;
}

/* Takes quick tokens while the buffers are ready, up to and including one of any other kind. */
static void take_tokens(rnc_buffers *buffers, const token_table *table) {
    rnc_cursor at = buffers->at;
    while (rnc_is_ready(buffers, &at)) {
        token meaning = table->tokens[peek_bits(&at, TOKEN_BITS)];
        skip_bits(&at, meaning.width);
        if (!take_quick_token(buffers, &at, meaning)) {
            buffers->at = at;
            take_any_token(buffers, table, meaning);
            return;
        }
    }
    buffers->at = at;
}

void dos_rnc_unpack_method2(rnc_buffers *buffers) {
    token_table table;
    fill_table(&table);
    skip_bits(&buffers->at, RNC_FLAG_BITS);
    while (rnc_prepare(buffers)) {
        take_tokens(buffers, &table);
    }
}
