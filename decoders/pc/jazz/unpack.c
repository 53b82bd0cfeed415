/* Half the tokens of a tile set give three bytes or fewer, and runs and literals mix at random, so
 * a plain loop spends its time on mispredicted branches. Here neither the kind nor the length of a
 * short token is ever branched on. */
#include "jazz/unpack.h"

enum {
    SHORT_MAX = 32,              /* 99% of real tokens give no more */
    SHORT_READS = 1 + SHORT_MAX, /* what the fast path touches for any token */
    SHORT_WRITES = 2 * SHORT_MAX
};

/* A literal's code is the size of its operand. The codes of runs and of the end, whose operand is
 * one byte, are those below 1 when read as signed. */
static inline size_t token_size(uint8_t code) {
    ptrdiff_t operand_size = (int8_t)code; /* NOLINT(bugprone-signed-char-misuse) */
    return (size_t)(1 + (operand_size > 1 ? operand_size : 1));
}

static inline size_t token_length(uint8_t code) {
    return code == 0 ? 1 : code & JAZZ_LENGTH_MAX;
}

static inline size_t less_or_zero(size_t size, size_t margin) {
    return size > margin ? size - margin : 0;
}

/* Writes the token both as a literal and as a run, each at full width. The run lands on top of the
 * literal if it is the true reading, and otherwise behind it, where later tokens overwrite it. */
static inline void put_short_token(uint8_t *out, const uint8_t *token) {
    size_t run_place = (size_t)(token[0] < JAZZ_RUN_FLAG) * SHORT_MAX;
    uint8_t value = token[1];
    memcpy(out, token + 1, SHORT_MAX);
    memset(out + run_place, value, SHORT_MAX);
}

/* Goes on while tokens are short, end by `used_limit` and start below `produced_limit`. */
static inline void unpack_short_tokens(jazz_progress *done, const uint8_t *tokens,
                                       size_t used_limit, uint8_t *out, size_t produced_limit) {
    size_t used = done->used;
    size_t produced = done->produced;
    while (used < used_limit && produced < produced_limit) {
        uint8_t code = tokens[used];
        size_t length = code & JAZZ_LENGTH_MAX;
        size_t next = used + token_size(code);
        if (length == 0 || length > SHORT_MAX || next > used_limit) {
            break;
        }
        put_short_token(out + produced, tokens + used);
        produced += length;
        used = next;
    }
    done->used = used;
    done->produced = produced;
}

/* Counts the next token in, unless it does not fit. */
static inline bool advance(jazz_progress *done, rd_span tokens, size_t room) {
    size_t left = tokens.size - done->used;
    if (left == 0 || token_size(tokens.data[done->used]) > left) {
        done->stop = JAZZ_STARVED;
        return false;
    }
    uint8_t code = tokens.data[done->used];
    if (token_length(code) > room - done->produced) {
        done->stop = JAZZ_FULL;
        return false;
    }
    done->used += token_size(code);
    done->produced += token_length(code);
    return true;
}

jazz_progress jazz_unpack(rd_span tokens, size_t spare, uint8_t *out, size_t room) {
    size_t used_limit = less_or_zero(tokens.size, less_or_zero(SHORT_READS, spare));
    size_t produced_limit = less_or_zero(room, SHORT_WRITES);
    jazz_progress done = {.stop = JAZZ_ENDED};
    for (;;) {
        unpack_short_tokens(&done, tokens.data, used_limit, out, produced_limit);
        const uint8_t *token = tokens.data + done.used;
        uint8_t *place = out + done.produced;
        if (!advance(&done, tokens, room)) {
            return done;
        }
        if (token[0] == 0) {
            *place = token[1];
            return done;
        }
        if (token[0] & JAZZ_RUN_FLAG) {
            memset(place, token[1], token_length(token[0]));
        } else {
            memcpy(place, token + 1, token[0]);
        }
    }
}

jazz_progress jazz_measure(rd_span tokens, size_t room) {
    jazz_progress done = {.stop = JAZZ_ENDED};
    size_t last = 0;
    while (advance(&done, tokens, room) && tokens.data[last] != 0) {
        last = done.used;
    }
    return done;
}
