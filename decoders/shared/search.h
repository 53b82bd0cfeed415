/* Finding a table in a program, whose place differs from one build to the next. */
#ifndef DECODERS_SHARED_SEARCH_H
#define DECODERS_SHARED_SEARCH_H

#include <retrodec/plugin.h>

/* A pattern has 1 to 255 bytes. */
typedef struct search_pattern {
    const uint8_t *bytes;
    size_t size;
    uint8_t shifts[256]; /* how far it can move on, by the byte that lay under its end */
} search_pattern;

search_pattern search_prepare(const uint8_t *bytes, size_t size);

/* The offset of the first match. Without one, an offset at which the pattern no longer fits and
 * from which a search of more text would go on. */
size_t search_span(const search_pattern *pattern, rd_span text);

/* Moves the reader to the next match. Finding none is no fault. */
bool search_next(const search_pattern *pattern, rd_reader *in);

#endif
