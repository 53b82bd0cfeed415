/* The greedy match finder of all LZ encoders. */
#ifndef TESTS_SUPPORT_CODECS_MATCHES_H
#define TESTS_SUPPORT_CODECS_MATCHES_H

#include "shared/codecs/lz_window.h"

typedef struct match_rules {
    size_t shortest, longest; /* a copy's length; at least 2 */
    size_t reach;             /* its greatest distance */
    size_t shortest_reach;    /* optional: a lower one for the shortest copies */
    lz_history history;       /* what the decoder finds before the start */
} match_rules;

typedef struct lz_token {
    uint32_t distance; /* 0 for a literal */
    uint32_t length;
    uint8_t byte; /* the first that it stands for */
} lz_token;

/* The list ends with a token of length 0, and needs free. */
lz_token *find_matches(rd_span plain, match_rules rules);

#endif
