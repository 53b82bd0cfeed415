#include "reduce_pack.h"

#include <stdlib.h>

#include "bit_writer.h"
#include "matches.h"

enum { BYTES = 256, COUNT_WIDTH = 6 };

typedef struct follower_set {
    unsigned count;
    uint8_t bytes[REDUCE_FOLLOWERS_MAX];
} follower_set;

/* A near copy of three bytes cannot be written: it would read as the escape itself. */
static buffer escape_copies(rd_span plain, unsigned factor) {
    unsigned long_length = 0xFFU >> factor;
    lz_token *tokens =
        find_matches(plain, (match_rules){.shortest = REDUCE_SHORTEST + 1,
                                          .longest = REDUCE_SHORTEST + long_length + UINT8_MAX,
                                          .reach = (size_t)BYTES << factor,
                                          .history = LZ_ZEROS});
    buffer out = {0};
    for (const lz_token *token = tokens; token->length > 0; token++) {
        if (token->distance == 0) {
            put_u8(&out, token->byte);
            put_fill(&out, 0, token->byte == REDUCE_ESCAPE);
            continue;
        }
        unsigned length = token->length - REDUCE_SHORTEST;
        put_u8(&out, REDUCE_ESCAPE);
        put_u8(&out, (token->distance - 1) >> 8 << (8 - factor) | rd_min(length, long_length));
        if (length >= long_length) {
            put_u8(&out, length - long_length);
        }
        put_u8(&out, token->distance - 1);
    }
    free(tokens);
    return out;
}

/* A byte's followers are simply the first that come. */
static void choose_sets(follower_set *sets, const buffer *bytes) {
    for (size_t at = 1; at < bytes->size; at++) {
        follower_set *set = &sets[bytes->data[at - 1]];
        if (set->count < REDUCE_FOLLOWERS_MAX &&
            memchr(set->bytes, bytes->data[at], set->count) == NULL) {
            set->bytes[set->count++] = bytes->data[at];
        }
    }
}

static void put_byte(bit_writer *bits, const follower_set *set, uint8_t byte) {
    const uint8_t *follower = memchr(set->bytes, byte, set->count);
    put_number(bits, LSB_FIRST, follower == NULL, set->count > 0);
    if (follower != NULL) {
        put_number(bits, LSB_FIRST, (uint32_t)(follower - set->bytes),
                   reduce_index_width(set->count));
    } else {
        put_number(bits, LSB_FIRST, byte, 8);
    }
}

buffer reduce_pack(rd_span plain, unsigned factor) {
    buffer bytes = escape_copies(plain, factor);
    follower_set sets[BYTES] = {0};
    choose_sets(sets, &bytes);
    buffer out = {0};
    bit_writer bits = {.out = &out};
    for (size_t byte = BYTES; byte-- > 0;) {
        put_number(&bits, LSB_FIRST, sets[byte].count, COUNT_WIDTH);
        for (size_t i = 0; i < sets[byte].count; i++) {
            put_number(&bits, LSB_FIRST, sets[byte].bytes[i], 8);
        }
    }
    for (size_t at = 0; at < bytes.size; at++) {
        put_byte(&bits, &sets[at > 0 ? bytes.data[at - 1] : 0], bytes.data[at]);
    }
    buffer_free(&bytes);
    return out;
}
