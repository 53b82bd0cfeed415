/* Tells 8-bit samples from other bytes, by what a recorded wave looks like. */
#ifndef DECODERS_SOUNDS_WAVEFORM_H
#define DECODERS_SOUNDS_WAVEFORM_H

#include <retrodec/plugin.h>

typedef enum waveform { NO_WAVE, UNSIGNED_WAVE, SIGNED_WAVE } waveform;

/* Takes at most RD_HEAD_SIZE bytes. */
waveform sounds_judge_waveform(rd_span bytes);

#endif
