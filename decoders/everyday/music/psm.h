/* Epic MegaGames' PSM modules: two unrelated layouts under one name. */
#ifndef DECODERS_MUSIC_PSM_H
#define DECODERS_MUSIC_PSM_H

#include "music/module.h"

#define MASI_SIGNATURE "PSM "
#define MASI_FORM "FILE"
#define PSM16_SIGNATURE "PSM\xFE"

/* The songs whose chunks are whole. */
unsigned music_count_masi_songs(const rd_reader *file);

/* Each goes on from behind its signature. */
void music_read_masi(module *song, rd_reader *in);
void music_read_psm16(module *song, rd_reader *in);

#endif
