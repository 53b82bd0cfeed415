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

/* The reply reads the transcript's copy, so that what is stored is what was checked. */
bool job_take_batch(job *work, const uint8_t *batch, size_t size) {
    buffer *transcript = work->transcript;
    if (transcript != NULL && size > 0) {
        if (size <= work->transcript_max - transcript->size &&
            buffer_append(transcript, batch, size)) {
            batch = transcript->data + transcript->size - size;
        } else {
            buffer_free(transcript);
            work->transcript = NULL;
        }
    }
    return job_goes_on(work) && reply_feed(work->answer, batch, size);
}
