/* The files of an archive that was spread over several disks. */
#ifndef DECODERS_ARCHIVES_VOLUMES_H
#define DECODERS_ARCHIVES_VOLUMES_H

#include <retrodec/plugin.h>

enum { ARCHIVES_VOLUMES_MAX = 1000 /* in one set */ };

/* GAME.ARJ is followed by GAME.A01, and GAME.A99 by GAME.100. In any other name the last number
 * grows by one and keeps its width, so no set can come back to a volume. Empty if there is none. */
rd_text archives_next_volume(const char *name);

/* The other way. Before GAME10.SOW come both GAME09.SOW and GAME9.SOW, so `keeps_width` chooses. */
rd_text archives_previous_volume(const char *name, bool keeps_width);

/* Opens the file of this name that lies beside the input, as it is stored. */
static inline bool archives_open_volume(rd_job *job, rd_reader *in, const char *name) {
    return name[0] != '\0' &&
           rd_find(job, in, (rd_search){.name = name, .flags = RD_BESIDE | RD_AS_STORED});
}

/* A member's fault counts its offset in the input. So one that arose in these parts of the member,
 * which share it, is reworded to name the volume, unless the input is the only one. */
void archives_blame_volumes(const rd_reader *parts, size_t count);

#endif
