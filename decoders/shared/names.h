/* The names of files: those by which a format without a signature is known, and a companion's. */
#ifndef DECODERS_SHARED_NAMES_H
#define DECODERS_SHARED_NAMES_H

#include <retrodec/plugin.h>

/* What rd_name_matches says of a `*` and then this ending, which has no `*` itself. It tries one
 * place instead of each, so probes ask this. */
bool name_ends_with(const char *name, const char *ending);

/* Whether a name fits one of these patterns of rd_name_matches. */
bool name_is_among(const char *name, const char *const *patterns, size_t count);

/* The input's name with this extension, which is given without its dot, in place of its own. */
rd_text name_with_extension(const rd_job *job, const char *extension);

/* The input's name with this stem in place of its own. */
rd_text name_with_stem(const rd_job *job, const char *stem);

#endif
