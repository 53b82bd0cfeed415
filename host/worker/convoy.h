/* A worker's side of a convoy: see protocol/channel.h. */
#ifndef HOST_WORKER_CONVOY_H
#define HOST_WORKER_CONVOY_H

#include "worker/serve.h"

/* Gives how many of the jobs were done. */
uint32_t convoy_serve(shared_memory *shared, uint32_t count, job_function *run);

#endif
