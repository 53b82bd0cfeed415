/* The fuzz targets. Each format has two, ID and ID_bundle; the rest are in targets/targets.h. */
#ifndef FUZZ_HARNESS_TARGET_H
#define FUZZ_HARNESS_TARGET_H

#include "harness/bundle.h"

typedef struct fuzz_target fuzz_target;

struct fuzz_target {
    char name[RD_ID_MAX + sizeof "_bundle"];
    const char *family; /* whose dictionary and pack it uses */
    bool takes_bundles;
    const rd_plugin *plugin; /* NULL unless it runs one plugin alone */
    const rd_format *format; /* NULL unless it is one format's target */

    /* A target that runs decoders says which job an input stands for; false if it is none. */
    bool (*make_job)(const fuzz_target *target, rd_span input, bundle_job *made);
    /* Any other checks its input by itself. */
    void (*check)(rd_span input);
    /* For a target that the files of corpus/ do not suit. */
    void (*write_seeds)(const fuzz_target *target, const char *folder);
};

/* Loads the built-in plugins, and the one that RETRODEC_FUZZ_PLUGIN names. Exits if it cannot. */
void targets_load(void);

/* A format's target sees only its own plugin, or its corpus would fill with inputs for the others'
 * probes. Any other target, and NULL, sees them all. A process serves one target. */
runtime *target_runtime(const fuzz_target *target);

/* NULL after the last. */
const fuzz_target *target_at(size_t index);
/* Exits if there is none. */
const fuzz_target *target_find(const char *name);

/* Returns only if nothing was found. */
void target_run(const fuzz_target *target, rd_span input, bool is_thorough);

#endif
