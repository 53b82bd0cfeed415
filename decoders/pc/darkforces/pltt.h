/* The colours of a DELT or ANIM, which are in the PLTT resources around it. */
#ifndef DECODERS_DARKFORCES_PLTT_H
#define DECODERS_DARKFORCES_PLTT_H

#include "shared/palette_poll.h"

void darkforces_open_poll(rd_job *job, palette_poll *poll);
void darkforces_close_poll(rd_job *job, const palette_poll *poll);

#endif
