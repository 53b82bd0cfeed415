/* What lies behind the public header's two handles. */
#ifndef HOST_LIBRARY_SESSION_H
#define HOST_LIBRARY_SESSION_H

#include <retrodec.h>

#include "engine/run.h"
#include "input/spill.h"

/* Only its count changes once it is open. */
struct retrodec {
    atomic_size_t holders; /* the caller and each walk; the last to close it ends it */
    pool *workers;
    json_t *catalog;
    retrodec_format *formats;
    size_t format_count;
};

struct retrodec_session {
    const retrodec *library;
    crew team; /* single files use its first lane */
    run_control control;
    atomic_bool is_cancelled; /* for good, whereas a callback stops only its own run */

    spill fed;
    rd_fault feed_fault;

    retrodec_result result;
    char format[RD_ID_MAX];
    json_t *missing_texts; /* an array that owns the strings of `missing` */
    buffer missing;        /* pointers */
    retrodec_totals totals;
};

#endif
