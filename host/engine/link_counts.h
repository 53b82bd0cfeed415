/* Counts how often a walk reaches each folder from link to link. Links that fan out double the
 * routes with every step, so 25 folders would keep it busy for days. */
#ifndef HOST_ENGINE_LINK_COUNTS_H
#define HOST_ENGINE_LINK_COUNTS_H

#include <jansson.h>
#include <pthread.h>
#include <retrodec/abi.h>
#include <sys/stat.h>

/* For all threads of a run. Initialise the lock, and zero the rest. */
typedef struct link_counts {
    pthread_mutex_t lock;
    json_t *counts; /* by device and inode */
} link_counts;

/* False if the folder has had its share. */
bool link_counts_add(link_counts *self, const struct stat *folder_facts, rd_fault *fault);
void link_counts_free(link_counts *self);

#endif
