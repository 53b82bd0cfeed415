/* The files beside the input that some of its artifacts need. */
#ifndef DECODERS_SHARED_COMPANION_H
#define DECODERS_SHARED_COMPANION_H

#include <retrodec/plugin.h>

/* Opens a companion, or else tells the user what is left out for want of it. */
static inline bool open_companion(rd_job *job, rd_reader *in, const char *name,
                                  const char *left_out) {
    bool is_found = rd_companion(job, in, "%s", name);
    if (!is_found) {
        rd_missing(job, name, left_out);
    }
    return is_found;
}

#endif
