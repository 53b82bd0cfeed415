/* The sizes of songs for sound chips, which show a cut. */
#ifndef DECODERS_MUSIC_CHIP_SIZES_H
#define DECODERS_MUSIC_CHIP_SIZES_H

#include "music/played.h"

music_measure music_amd_size, music_d00_size, music_dro_size, music_raw_size, music_rol_size,
    music_vgm_size;

#endif
