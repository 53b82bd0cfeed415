/* The sizes of tracker modules, which carving needs and which show a cut.
 *
 * Each gives 0 for a module that is not of its kind or is invalid. A MOD whose samples are halved
 * fails the reader as unsupported. */
#ifndef DECODERS_MUSIC_TRACKER_SIZES_H
#define DECODERS_MUSIC_TRACKER_SIZES_H

#include "music/played.h"

#define XM_SIGNATURE "Extended Module: "
#define IT_SIGNATURE "IMPM"
#define MTM_SIGNATURE "MTM\x10"
#define S3M_TAG "SCRM"

enum { MOD_TAG_AT = 1080, MOD_TAG_SIZE = 4, S3M_TAG_AT = 44 };

music_measure music_mod_size, music_mtm_size, music_s3m_size, music_it_size, music_xm_size;

/* These trust the kind, and so cannot carve. The IFF is Oktalyzer's or DigiBooster Pro's. */
music_measure music_669_size, music_amf_size, music_asylum_size, music_dsm_size, music_far_size,
    music_gdm_size, music_iff_size, music_mdl_size, music_med_size, music_orpheus_size,
    music_ptm_size, music_stm_size, music_ult_size;

/* ModPlug packs a sample of any of them as a table of 16 steps and a nibble a frame. */
static inline uint64_t modplug_adpcm_size(uint64_t frames) {
    return 16 + (frames + 1) / 2;
}

#endif
