#include "pool/job.h"

#include "base/fault.h"

bool job_goes_on(const job *work) {
    if (work->cancelled != NULL && atomic_load(work->cancelled)) {
        rd_fault cause = {0};
        fault_set(&cause, RD_IO, "it was cancelled");
        reply_halt(work->answer, &cause);
    }
    return !work->answer->halted;
}

/* The reply reads the recorder's copy, so that what is stored is what was checked. */
bool job_take_batch(job *work, const uint8_t *batch, size_t size) {
    if (work->recorder != NULL && size > 0) {
        batch = work->recorder->take(work->recorder->context, batch, size);
    }
    return job_goes_on(work) && reply_feed(work->answer, batch, size);
}

void job_rewind(job *work) {
    reply_retry(work->answer);
    if (work->recorder != NULL) {
        work->recorder->rewind(work->recorder->context);
    }
}
