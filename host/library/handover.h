/* Hands a job's artifacts to the caller's callbacks, once they are safe to look at. */
#ifndef HOST_LIBRARY_HANDOVER_H
#define HOST_LIBRARY_HANDOVER_H

#include <limits.h>
#include <retrodec.h>

#include "protocol/reply.h"

/* Zero all but the first. */
typedef struct handover {
    const retrodec_request *request;
    bool is_stopped; /* by a callback */

    retrodec_artifact open;
    char name[PATH_MAX];
    rd_palette palette;
    uint64_t size;
    buffer bytes; /* the whole artifact if that is wanted, else its latest piece */
} handover;

artifact_sink handover_sink(handover *self);
void handover_free(handover *self);

#endif
