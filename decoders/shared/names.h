/* The names by which a damaged file of a format without a signature is still known. */
#ifndef DECODERS_SHARED_NAMES_H
#define DECODERS_SHARED_NAMES_H

#include <retrodec/plugin.h>

/* What rd_name_matches says of a `*` and then this ending, which has no `*` itself. It tries one
 * place instead of each, so probes ask this. */
bool name_ends_with(const char *name, const char *ending);

/* Whether a name fits one of these patterns of rd_name_matches. */
bool name_is_among(const char *name, const char *const *patterns, size_t count);

#endif
