/* The packing of RAR 2 to 4, undone by libunarr. */
#ifndef HOST_UNPACK_RAR_CODEC_H
#define HOST_UNPACK_RAR_CODEC_H

#include <unarr.h>

#include "unpack/entries.h"
#include "unpack/rar_header.h"

/* libunarr offers streams only on a path or on memory, and we have neither. So we make one as it
 * does: this is its own definition, and the build refuses any release that is not known to have it.
 */
struct ar_stream_s {
    void (*close)(void *context);
    size_t (*read)(void *context, void *target, size_t size);
    bool (*seek)(void *context, off64_t offset, int origin);
    off64_t (*tell)(void *context);
    void *context;
};

/* libunarr is shown an archive that has only the entries that it is to unpack. It forgets a solid
 * archive's past at a stored one. Zero all but `from`. */
typedef struct rar_codec {
    cursor *from;
    ar_stream shown;
    uint64_t position;               /* in what is shown */
    uint64_t shown_start, shown_end; /* of the last entry */
    uint64_t real_start;
    ar_archive *archive;
    bool has_failed; /* on the last entry, so that a solid one cannot follow */
} rar_codec;

/* Unpacks an entry into `out`, or if that is NULL only for the sake of the solid ones after it. */
bool rar_codec_unpack(rar_codec *self, const rar_header *header, entry_writer *out,
                      rd_fault *fault);
void rar_codec_stop(rar_codec *self);

#endif
