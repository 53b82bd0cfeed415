/* The names by which a damaged file of a format without a signature is still known. */
#ifndef DECODERS_SHARED_NAMES_H
#define DECODERS_SHARED_NAMES_H

#include <retrodec/plugin.h>

/* Whether a name fits one of these patterns of rd_name_matches. */
static inline bool name_is_among(const char *name, const char *const *patterns, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (rd_name_matches(name, patterns[i])) {
            return true;
        }
    }
    return false;
}

#endif
