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

bool job_turn_to_players(job *work, job_request *room) {
    if (work->answer->halted || (work->answer->traits & TRAIT_NEEDS_PLAYERS) == 0) {
        return false;
    }
    job_rewind(work);
    *room = *work->request;
    room->flags |= REQUEST_PLAYERS;
    work->request = room;
    return true;
}
