/* Runs the jobs for one file: our formats first, then archives, then carving. */
#ifndef HOST_ENGINE_EXAMINE_H
#define HOST_ENGINE_EXAMINE_H

#include "cache/cache.h"
#include "engine/finding.h"
#include "engine/settings.h"
#include "output/tree.h"
#include "pool/pool.h"

/* What one thread works with. */
typedef struct examiner {
    const run_settings *settings;
    const atomic_bool *cancelled;
    lane *worker;
    cache *store;      /* may be NULL */
    tree_writer *tree; /* NULL: nothing is written */
} examiner;

/* Gives the scope of the files that it holds, or NULL. Sets `fatal` if the run cannot go on. */
scope *examine(const examiner *self, const item *subject, companions *files, finding *found,
               rd_fault *fatal);

#endif
