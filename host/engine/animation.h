/* --animate: has a file that gave frames decoded again, for an APNG of each folder of them. */
#ifndef HOST_ENGINE_ANIMATION_H
#define HOST_ENGINE_ANIMATION_H

#include "engine/delivery.h"
#include "engine/inquiry.h"

/* It follows the job that delivered the frames. False if a folder got no whole animation. */
bool animate_frames(inquiry *jobs, delivery *out, rd_fault *fault);

#endif
