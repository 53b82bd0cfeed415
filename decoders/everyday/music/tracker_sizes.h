/* The sizes of tracker modules, which carving needs and which show a cut.
 *
 * Each function takes a reader that starts with the module, and gives 0 if that is not of its kind
 * or is invalid. A cut one fails the reader, or has a size beyond the reader's. A MOD whose
 * samples are halved fails it as unsupported. */
#ifndef DECODERS_MUSIC_TRACKER_SIZES_H
#define DECODERS_MUSIC_TRACKER_SIZES_H

#include <retrodec/plugin.h>

#define XM_SIGNATURE "Extended Module: "
#define IT_SIGNATURE "IMPM"
#define MTM_SIGNATURE "MTM\x10"
#define S3M_TAG "SCRM"

enum { MOD_TAG_AT = 1080, MOD_TAG_SIZE = 4, S3M_TAG_AT = 44 };

typedef uint64_t tracker_measure(rd_reader in);

tracker_measure music_mod_size, music_mtm_size, music_s3m_size, music_it_size, music_xm_size;

/* ModPlug packs a sample of any of them as a table of 16 steps and a nibble a frame. */
static inline uint64_t modplug_adpcm_size(uint64_t frames) {
    return 16 + (frames + 1) / 2;
}

#endif
