/* For containers that make much besides their members (1.1). A host that only lists or searches
 * such a file throws the rest away, and says so, so that the work can be saved. */
#ifndef RETRODEC_LISTING_H
#define RETRODEC_LISTING_H

#include "abi.h"

/* The members must be the same either way, and so must their names and order. */
static inline bool rd_wants_only_members(const rd_job *job) {
    return (job->flags & RD_ONLY_MEMBERS) != 0;
}

#endif
