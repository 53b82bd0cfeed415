#include "sounds/waveform.h"

#include "shared/sound.h"

enum { SAMPLES_MIN = 512, LEVELS = 256, LEVELS_USED_MIN = 12, STRETCH = 256, BAND = 8 };
enum { QUIET = 4, CLIPPED = 120 }; /* distances from silence */

/* Sums over the samples, whose silence is 0. */
typedef struct measures {
    int64_t count;
    int64_t sum;
    int64_t swing[2];     /* distances from silence, at even and at odd places */
    int64_t steps, leaps; /* distances from the sample before, and from the one before that */
    int64_t drift;        /* of each stretch's sum from 0 */
    int64_t loud, held;   /* samples that are not quiet; those that repeat, without clipping */
    uint32_t at_level[LEVELS];
} measures;

static inline int64_t distance(int64_t from, int64_t to) {
    return from < to ? to - from : from - to;
}

static measures measure(rd_span bytes, uint8_t flip) {
    measures wave = {.count = (int64_t)bytes.size};
    int last = (bytes.data[0] ^ flip) - SAMPLE_SIGN_BIT;
    int before_last = last;
    int64_t stretch_start = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        int sample = (bytes.data[i] ^ flip) - SAMPLE_SIGN_BIT;
        int64_t swing = distance(sample, 0);
        wave.at_level[sample + SAMPLE_SIGN_BIT]++;
        wave.sum += sample;
        wave.swing[i % 2] += swing;
        wave.steps += distance(sample, last);
        wave.leaps += distance(sample, before_last);
        wave.loud += swing > QUIET;
        wave.held += (sample == last) & (swing > QUIET) & (swing < CLIPPED);
        if ((i + 1) % STRETCH == 0) {
            wave.drift += distance(wave.sum, stretch_start);
            stretch_start = wave.sum;
        }
        before_last = last;
        last = sample;
    }
    return wave;
}

static int64_t total_swing(const measures *wave) {
    return wave->swing[0] + wave->swing[1];
}

/* Sound swings about silence, in the whole and in each stretch. Pictures have bright places. */
static bool is_centred(const measures *wave) {
    int64_t slack = 2 * wave->count;
    int64_t swing = total_swing(wave);
    return distance(wave->sum, 0) <= slack + swing / 8 && wave->drift <= slack + swing / 3;
}

/* Packed data jumps further. In 16-bit words every other byte is alike. */
static bool is_continuous(const measures *wave) {
    enum { MEAN_STEP_MAX = 56 };
    return wave->steps < MEAN_STEP_MAX * wave->count &&
           10 * wave->steps <= 17 * total_swing(wave) && 4 * wave->leaps >= 3 * wave->steps &&
           distance(wave->swing[0], wave->swing[1]) <= wave->count / 6 + total_swing(wave) / 32;
}

/* Pictures and tables have runs, and favourite values. */
static bool is_varied(const measures *wave) {
    unsigned used = 0;
    uint64_t favourite = 0;
    for (int level = 0; level < LEVELS; level++) {
        int64_t swing = distance(level, SAMPLE_SIGN_BIT);
        used += wave->at_level[level] > 0;
        if (swing > QUIET + 1 && swing < CLIPPED) {
            favourite = rd_max(favourite, wave->at_level[level]);
        }
    }
    return used >= LEVELS_USED_MIN && 50 * wave->loud > wave->count &&
           4 * (int64_t)favourite < wave->loud && 10 * wave->held < 3 * wave->loud;
}

static int64_t count_in_band(const measures *wave, int first_level) {
    int64_t count = 0;
    for (int level = first_level; level < first_level + BAND; level++) {
        count += wave->at_level[level];
    }
    return count;
}

/* By how many percent the bands of levels above silence differ from their mirror images. */
static int64_t lopsidedness(const measures *wave) {
    int64_t differing = 0;
    int64_t all = 1;
    for (int below = 0; below < SAMPLE_SIGN_BIT - BAND; below += BAND) {
        int64_t low = count_in_band(wave, below);
        int64_t high = count_in_band(wave, LEVELS - BAND - below);
        differing += distance(low, high);
        all += low + high;
    }
    return 100 * differing / all;
}

/* Any data with many zeros is centred when it is read as signed, so that must show more, and so
 * must a wave that is as rough as noise. */
static bool is_wave(const measures *wave, bool is_signed) {
    static const uint8_t lopsidedness_max[2][2] = {{30, 45}, {14, 30}};
    enum { MEAN_SWING_MAX = 60 }; /* that of random bytes is 64 */
    bool is_smooth = 4 * wave->steps < 3 * total_swing(wave);
    return total_swing(wave) < MEAN_SWING_MAX * wave->count && is_centred(wave) &&
           is_continuous(wave) && is_varied(wave) &&
           lopsidedness(wave) < lopsidedness_max[is_signed][is_smooth];
}

waveform sounds_judge_waveform(rd_span bytes) {
    if (bytes.size < SAMPLES_MIN) {
        return NO_WAVE;
    }
    measures wave = measure(bytes, 0);
    if (is_wave(&wave, false)) {
        return UNSIGNED_WAVE;
    }
    wave = measure(bytes, SAMPLE_SIGN_BIT);
    return is_wave(&wave, true) ? SIGNED_WAVE : NO_WAVE;
}
