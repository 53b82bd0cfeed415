/* The trusted side of a worker's channel: see protocol/channel.h. It believes nothing that the
 * worker says, and keeps the deadlines. */
#ifndef HOST_POOL_CONVERSATION_H
#define HOST_POOL_CONVERSATION_H

#include "pool/job.h"
#include "protocol/channel.h"

/* The shared memory serves one worker after another. */
typedef struct conversation {
    int memory_file;
    shared_memory *shared; /* NULL until the first worker */
    int socket;            /* -1 while there is no worker */
    uint64_t messages;     /* that jobs have had from workers */
} conversation;

conversation conversation_make(void);
void conversation_free(conversation *self);

/* Opens the socket, and gives the end that is for a new worker. -1 on failure. */
int conversation_open(conversation *self, rd_fault *fault);

typedef enum job_ending { JOB_FINISHED, JOB_DIED, JOB_HALTED } job_ending;

/* Unless the job is finished, the worker is of no more use. */
job_ending conversation_job(conversation *self, job *work);

/* Gives the jobs that were done their records. False if the worker died, hung or lied. */
bool conversation_convoy(conversation *self, convoy_job *jobs, size_t count,
                         const atomic_bool *cancelled);

#endif
