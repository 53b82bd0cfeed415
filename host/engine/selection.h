/* What the user has narrowed a run to: the paths that it passes over, and the kinds that it writes.
 * Neither changes a job, so both share the cache's records with a whole run. */
#ifndef HOST_ENGINE_SELECTION_H
#define HOST_ENGINE_SELECTION_H

#include <retrodec/abi.h>

#include "base/buffer.h"

/* A zeroed one takes everything. */
typedef struct selection {
    buffer excluded; /* strings: patterns */
    uint32_t kinds;  /* a bit for each that was named */
} selection;

/* These take the values of --exclude and --kind. */
bool selection_exclude(selection *self, const char *pattern, rd_fault *fault);
bool selection_add_kinds(selection *self, const char *list, rd_fault *fault);

/* Whether a pattern matches any run of whole parts of FOLDER/NAME, a path as the manifest has it.
 */
bool selection_excludes(const selection *self, const char *folder, const char *name);

/* The same for a path on disk, as the user wrote it. A pattern must match all of it, or the
 * names of the folders above an input would count. */
bool selection_excludes_source(const selection *self, const char *folder, const char *name);

bool selection_wants(const selection *self, rd_kind kind, const char *artifact);

void selection_free(selection *self);

#endif
