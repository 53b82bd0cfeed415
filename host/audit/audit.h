/* Checks a run's files against DATs. No job of this is cached, so no key depends on a DAT. */
#ifndef HOST_AUDIT_AUDIT_H
#define HOST_AUDIT_AUDIT_H

#include "audit/table.h"
#include "pool/pool.h"

typedef struct auditor {
    dat_table *table;
    lane *worker;
    const atomic_bool *cancelled;
} auditor;

/* Has each DAT parsed in the sandbox, and indexes them. The paths are strings, and start at the
 * folder `base`. A DAT that cannot be used is an RD_BAD_OPTION. */
bool audit_load(const auditor *self, int base, const buffer *paths, rd_fault *fault);

/* The file's matches, as from table_match. The request is one that has recognised it as a whole
 * game, whose format is then asked for the plain image; or NULL. After a fault the matches
 * may be too few, or NULL. */
json_t *audit_file(const auditor *self, const input *bytes, const job_request *recognised,
                   rd_fault *fault);

#endif
