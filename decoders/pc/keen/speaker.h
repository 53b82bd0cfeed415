/* The PC speaker: a square wave, whose pitch the game sets at each tick through a timer's divisor.
 */
#ifndef DECODERS_KEEN_SPEAKER_H
#define DECODERS_KEEN_SPEAKER_H

#include <retrodec/plugin.h>

enum { KEEN_SPEAKER_RATE = 44100, KEEN_LONGEST_TICK = 315 };

typedef struct keen_speaker {
    rd_job *job;
    uint32_t tick_samples;
    uint32_t divisor, phase;
} keen_speaker;

/* Opens a sound, which the caller ends. A tick has at most KEEN_LONGEST_TICK samples. */
keen_speaker keen_speaker_begin(rd_job *job, uint32_t tick_samples, const char *name);

/* Plays one tick; a divisor of 0 is silence. */
void keen_speaker_tick(keen_speaker *speaker, uint16_t divisor);

#endif
