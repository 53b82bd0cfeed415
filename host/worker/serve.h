/* A worker's side of the channel. */
#ifndef HOST_WORKER_SERVE_H
#define HOST_WORKER_SERVE_H

#include "protocol/channel.h"
#include "protocol/port.h"

typedef void job_function(const job_request *request, const job_port *port);

/* Does jobs until the channel is closed. */
void serve_jobs(shared_memory *shared, job_function *run);

#endif
