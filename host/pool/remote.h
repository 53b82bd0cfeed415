/* Runs jobs in a sandboxed worker, one at a time, and replaces the worker as needed. It decides
 * what is tried again, and which file is blamed. */
#ifndef HOST_POOL_REMOTE_H
#define HOST_POOL_REMOTE_H

#include "pool/conversation.h"
#include "pool/nursery.h"

typedef struct remote {
    nursery *source;
    atomic_uint_fast64_t *restarts; /* counts workers that died or had to be killed */
    conversation channel;
    worker_id worker;
    uint64_t memory_bound;
    size_t jobs_done;
    bool holds_convoy; /* its records are in the shared memory, and its worker has done no wrong */
} remote;

remote remote_make(nursery *source, atomic_uint_fast64_t *restarts);
void remote_close(remote *self);

/* Ends the present worker, if any, and gives its wait status. */
int remote_retire(remote *self);

/* Finishes the job's reply in every case. False if no worker could be had, which is no fault of
 * the file; the reply then has the cause. */
bool remote_run(remote *self, job *work);

/* As lane_run_convoy. */
bool remote_run_convoy(remote *self, convoy_job *jobs, size_t count, const atomic_bool *cancelled);

#endif
