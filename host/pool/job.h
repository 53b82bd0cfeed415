/* One job as the trusted side sees it, wherever it runs. */
#ifndef HOST_POOL_JOB_H
#define HOST_POOL_JOB_H

#include <stdatomic.h>

#include "protocol/port.h"
#include "protocol/reply.h"

typedef struct job {
    const job_request *request;
    job_files files;              /* its `read` must check the file's number and the range */
    reply *answer;                /* already started */
    const atomic_bool *cancelled; /* may be NULL */

    /* Optional: gets the job's records. It is left empty if they come to more than the most. */
    buffer *transcript;
    size_t transcript_max;
} job;

/* Passes a batch of records to the job's reply. False if the job has halted. */
bool job_take_batch(job *work, const uint8_t *batch, size_t size);

/* Halts the job if it has been cancelled, and says whether it goes on. */
bool job_goes_on(const job *work);

#endif
