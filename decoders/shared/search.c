/* Horspool's search, which passes over most of a pattern's length at each step. */
#include "shared/search.h"

search_pattern search_prepare(const uint8_t *bytes, size_t size) {
    search_pattern pattern = {.bytes = bytes, .size = size};
    memset(pattern.shifts, (int)size, sizeof pattern.shifts);
    for (size_t i = 0; i + 1 < size; i++) {
        pattern.shifts[bytes[i]] = (uint8_t)(size - 1 - i);
    }
    return pattern;
}

size_t search_span(const search_pattern *pattern, rd_span text) {
    size_t last = pattern->size - 1;
    size_t at = 0;
    while (at + last < text.size) {
        uint8_t end = text.data[at + last];
        if (end == pattern->bytes[last] && memcmp(text.data + at, pattern->bytes, last) == 0) {
            break;
        }
        at += pattern->shifts[end];
    }
    return at;
}

bool search_next(const search_pattern *pattern, rd_reader *in) {
    while (rd_ok(in) && rd_left(in) >= pattern->size) {
        rd_span window = rd_window(in, pattern->size);
        size_t at = search_span(pattern, window);
        if (rd_consume(in, at) && at + pattern->size <= window.size) {
            return true;
        }
    }
    return false;
}
