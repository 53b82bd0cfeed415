/* The summing of a PSM module's delta-coded samples. */
#include "kernel.h"
#include "music/deltas.h"
#include "support/art.h"

enum { SAMPLE_COUNT = 96 * 1024, SILENCE = 0x80 };

static void sum(const void *input, uint8_t *output) {
    music_sum_deltas(kernel_cpu(), SILENCE, (rd_span){input, SAMPLE_COUNT}, output);
}

static void sum_plainly(const void *input, uint8_t *output) {
    const uint8_t *deltas = input;
    uint8_t level = SILENCE;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        level = (uint8_t)(level + deltas[i]);
        output[i] = level;
    }
}

void measure_kernels(char *const *files) {
    (void)files;
    static uint8_t deltas[SAMPLE_COUNT];
    art_tune(deltas, sizeof deltas, 0);
    for (size_t i = sizeof deltas; i-- > 0;) {
        deltas[i] = (uint8_t)(deltas[i] - (i > 0 ? deltas[i - 1] : SILENCE));
    }
    kernel_measure((kernel){"psm-deltas", deltas, sizeof deltas, sum, sum_plainly});
}
