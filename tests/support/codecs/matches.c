#include "matches.h"

#include <stdlib.h>

#include "support/put.h"

enum { PAIRS = 1 << 16, TRIES = 64 };

/* Places that start with the same two bytes are chained. A link is a place plus 1, or 0. */
typedef struct finder {
    buffer text;
    match_rules rules;
    size_t *latest, *earlier;
    size_t chained; /* places so far */
} finder;

static void *allocate(size_t count, size_t size) {
    void *block = calloc(count, size);
    if (block == NULL) {
        abort();
    }
    return block;
}

static void chain_until(finder *find, size_t end) {
    for (; find->chained < end; find->chained++) {
        size_t *latest = &find->latest[rd_le16(find->text.data + find->chained)];
        find->earlier[find->chained] = *latest;
        *latest = find->chained + 1;
    }
}

static bool is_allowed(const match_rules *rules, size_t distance, size_t length) {
    bool is_near = rules->shortest_reach == 0 || distance <= rules->shortest_reach;
    return length > rules->shortest || (length == rules->shortest && is_near);
}

static lz_token best_token(finder *find, size_t at) {
    const uint8_t *here = find->text.data + at;
    size_t most = (size_t)rd_min(find->rules.longest, find->text.size - at);
    lz_token best = {.length = 1, .byte = *here};
    if (most < 2) {
        return best;
    }
    chain_until(find, at);
    size_t link = find->latest[rd_le16(here)];
    for (unsigned tries = 0; link > 0 && tries < TRIES && best.length < most; tries++) {
        size_t distance = at - (link - 1);
        if (distance > find->rules.reach) {
            break;
        }
        size_t length = 0;
        while (length < most && here[length] == (here - distance)[length]) {
            length++;
        }
        if (length > best.length && is_allowed(&find->rules, distance, length)) {
            best = (lz_token){(uint32_t)distance, (uint32_t)length, *here};
        }
        link = find->earlier[link - 1];
    }
    return best;
}

lz_token *find_matches(rd_span plain, match_rules rules) {
    finder find = {.rules = rules};
    if (rules.history.exists) {
        put_fill(&find.text, rules.history.fill, rules.longest);
        put_bytes(&find.text, rules.history.preset.data, rules.history.preset.size);
    }
    size_t at = find.text.size;
    put_bytes(&find.text, plain.data, plain.size);
    find.latest = allocate(PAIRS, sizeof *find.latest);
    find.earlier = allocate(find.text.size + 1, sizeof *find.earlier);
    lz_token *tokens = allocate(plain.size + 1, sizeof *tokens);
    for (lz_token *token = tokens; at < find.text.size; at += token->length, token++) {
        *token = best_token(&find, at);
    }
    free(find.latest);
    free(find.earlier);
    buffer_free(&find.text);
    return tokens;
}
