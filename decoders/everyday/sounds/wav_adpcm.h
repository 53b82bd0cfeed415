/* The two ADPCM codecs of WAV files, whose blocks each start afresh. */
#ifndef DECODERS_SOUNDS_WAV_ADPCM_H
#define DECODERS_SOUNDS_WAV_ADPCM_H

#include "sounds/recording.h"

/* The samples of the largest block, behind those that wait to be written. */
enum { WAV_ADPCM_MEMORY = 320 * RD_KIB };

void sounds_save_ima(recording *sound, size_t block_size);

/* `predictors` is at their count, in the format chunk. */
void sounds_save_ms_adpcm(recording *sound, size_t block_size, rd_reader *predictors);

#endif
