/* Which shared libraries a worker program would load. Only a running one knows, and a warm run
 * should not have to start it, so what it said is kept in a note. Thread-safe. */
#ifndef HOST_CACHE_LINKAGE_H
#define HOST_CACHE_LINKAGE_H

#include <pthread.h>

#include "cache/digest.h"
#include "pool/pool.h"

enum { LINKAGE_PROGRAMS = 8 };

/* Set the first three, and zero the rest. */
typedef struct linkage {
    pthread_mutex_t lock;
    int home;           /* the cache's folder */
    const digest *code; /* of the programs */
    struct {
        const char *program;
        uint64_t fingerprint;
    } known[LINKAGE_PROGRAMS];
} linkage;

/* What the note of this name says, or 0 if there is none that still holds. */
uint64_t linkage_recall(const linkage *self, const char *name);

/* As lane_libraries, but 0 only if the program cannot be started. */
uint64_t linkage_fingerprint(linkage *self, const lane *worker, const job_request *request);

#endif
