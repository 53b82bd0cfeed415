/* For cartridges (1.1): a host may want only the plain image, to hash it. abi.h says at
 * RD_IMAGE_PLACE how to answer. */
#ifndef RETRODEC_IMAGE_H
#define RETRODEC_IMAGE_H

#include "abi.h"

static inline bool rd_wants_only_image(const rd_job *job) {
    return (job->flags & RD_ONLY_IMAGE) != 0;
}

#endif
