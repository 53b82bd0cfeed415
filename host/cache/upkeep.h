/* What `retrodec cache` does. Runs may use the cache meanwhile. */
#ifndef HOST_CACHE_UPKEEP_H
#define HOST_CACHE_UPKEEP_H

#include "cache/database.h"

typedef struct upkeep_report {
    uint64_t records, size, size_limit; /* afterwards */
    uint64_t removed;
    bool was_damaged; /* the database itself, so that it was emptied */
    bool was_full;    /* its file system, so that it could only be emptied */
} upkeep_report;

typedef bool upkeep_task(database *base, upkeep_report *report);

upkeep_task upkeep_stats;
upkeep_task upkeep_prune;  /* evicts down to the size limit */
upkeep_task upkeep_verify; /* removes what is damaged */
upkeep_task upkeep_clear;

/* Opens the database, does the task and closes it. SQLite needs room even to delete, so where there
 * is none, pruning and clearing delete the whole cache. */
bool upkeep_run(database *base, const cache_settings *settings, upkeep_task *task,
                upkeep_report *report, rd_fault *fault);

/* Removes the files of large frames that no record has, such as a killed run leaves. */
void upkeep_sweep(database *base);

#endif
