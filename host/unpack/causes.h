/* What several readers have to say, so that they say it alike. */
#ifndef HOST_UNPACK_CAUSES_H
#define HOST_UNPACK_CAUSES_H

#define CAUSE_CUT "the archive is cut short, or goes on in another volume"
#define CAUSE_PASSWORD "it is encrypted with a password"
#define CAUSE_SPLIT "a part of it lies in another volume, and volumes are not joined"
#define CAUSE_DAMAGED "it cannot be unpacked: its data is damaged"
#define CAUSE_CHAINED "it is packed together with an earlier entry that cannot be unpacked"
#define CAUSE_MEMORY "it needs more memory than a worker has"

#endif
