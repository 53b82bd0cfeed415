/* One job as the trusted side sees it, wherever it runs. */
#ifndef HOST_POOL_JOB_H
#define HOST_POOL_JOB_H

#include <retrodec/bytes.h>
#include <stdatomic.h>

#include "protocol/port.h"
#include "protocol/reply.h"

/* Hears a job's records as they come. */
typedef struct job_recorder {
    void *context;
    /* Gives its own copy of the batch, good until the next call, or else the batch. */
    const uint8_t *(*take)(void *context, const uint8_t *batch, size_t size);
    void (*rewind)(void *context); /* the job starts again */
} job_recorder;

/* A small job that is run ahead of its turn, with others. */
typedef struct convoy_job {
    job_request request;
    rd_span input;
    rd_span records; /* empty if it was not done; they lie in a worker's reach */
} convoy_job;

typedef struct job {
    const job_request *request;
    job_files files;              /* its `read` must check the file's number and the range */
    reply *answer;                /* already started */
    const atomic_bool *cancelled; /* may be NULL */
    const job_recorder *recorder; /* may be NULL */
    /* NULL, or one on the same input. Its records serve if the request is equal. */
    const convoy_job *ahead;
} job;

/* Passes a batch of records to the job's reply. False if the job has halted. */
bool job_take_batch(job *work, const uint8_t *batch, size_t size);

/* Gets ready for the job to run again. */
void job_rewind(job *work);

/* If the job has ended for want of players, gets it ready to run again where they are. Its new
 * request is put in `room`. */
bool job_turn_to_players(job *work, job_request *room);

/* Halts the job if it has been cancelled, and says whether it goes on. */
bool job_goes_on(const job *work);

#endif
