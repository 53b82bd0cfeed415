/* Counts how often a walk reaches each folder from link to link. Links that fan out double the
 * routes with every step, so 25 folders would keep it busy for days. */
#ifndef HOST_ENGINE_ROUTES_H
#define HOST_ENGINE_ROUTES_H

#include <jansson.h>
#include <pthread.h>
#include <retrodec/abi.h>
#include <sys/stat.h>

/* For all threads of a run. Initialise the lock, and zero the rest. */
typedef struct routes {
    pthread_mutex_t lock;
    json_t *counts; /* by device and inode */
} routes;

/* False if the folder has had its share. */
bool routes_add(routes *self, const struct stat *folder_facts, rd_fault *fault);
void routes_free(routes *self);

#endif
