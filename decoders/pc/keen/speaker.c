#include "keen/speaker.h"

#include "shared/sound.h"

enum { TIMER_HZ = 1193182, LOW = 96, SILENT = 128, HIGH = 160 };

keen_speaker keen_speaker_begin(rd_job *job, uint32_t tick_samples, const char *name) {
    rd_begin_sound(job, sound_mono8(KEEN_SPEAKER_RATE), "%s", name);
    return (keen_speaker){.job = job, .tick_samples = tick_samples};
}

void keen_speaker_tick(keen_speaker *speaker, uint16_t divisor) {
    if (divisor != speaker->divisor) { /* setting the timer starts its wave anew */
        speaker->divisor = divisor;
        speaker->phase = 0;
    }
    if (divisor == 0) {
        rd_fill(speaker->job, SILENT, speaker->tick_samples);
        return;
    }
    uint8_t samples[KEEN_LONGEST_TICK];
    uint32_t period = (uint32_t)KEEN_SPEAKER_RATE * divisor;
    uint32_t step = TIMER_HZ % period;
    uint32_t phase = speaker->phase;
    for (uint32_t i = 0; i < speaker->tick_samples; i++) {
        samples[i] = phase < period / 2 ? HIGH : LOW;
        phase += step;
        phase -= phase >= period ? period : 0;
    }
    speaker->phase = phase;
    rd_write(speaker->job, samples, speaker->tick_samples);
}
