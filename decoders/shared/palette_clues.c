#include "shared/palette_clues.h"

enum { DISTINCT_MIN = 16 };
enum { RED, GREEN, BLUE, CHANNELS };
enum { BRIGHT_LEVEL = 56, BRIGHT_PERCENT = 85, DIM_PERCENT = 60 };

bool palette_has_many_colors(const uint8_t *levels) {
    uint32_t seen[DISTINCT_MIN];
    size_t count = 0;
    for (size_t i = 0; i < PALETTE_COLORS && count < DISTINCT_MIN; i++) {
        seen[count] = rd_le24(levels + 3 * i);
        size_t first = 0;
        while (seen[first] != seen[count]) {
            first++;
        }
        count += first == count;
    }
    return count == DISTINCT_MIN;
}

bool palette_gets_bright(const uint8_t *levels) {
    uint8_t brightest = 0;
    for (size_t i = 0; i < PALETTE_BYTES; i++) {
        brightest = levels[i] > brightest ? levels[i] : brightest;
    }
    return brightest >= BRIGHT_LEVEL;
}

static unsigned distance(uint8_t a, uint8_t b) {
    return a > b ? a - b : b - a;
}

/* The sum of the distances between levels that lie `gap` apart, for every `step`th from `first`. */
static uint64_t roughness(const uint8_t *levels, size_t first, size_t step, size_t gap) {
    unsigned sum = 0;
    for (size_t i = first; i < PALETTE_BYTES - 2 * CHANNELS; i += step) {
        sum += distance(levels[i], levels[i + gap]);
    }
    return sum;
}

/* Pictures, maps and tables can be made of low bytes too, but they do not come in threes. Either
 * each colour is like the next, as in a ramp, or green is nearer to its own red or blue than blue
 * is to the next red. A palette that never gets bright must show this more clearly. */
bool palette_comes_in_threes(const uint8_t *levels) {
    unsigned percent = palette_gets_bright(levels) ? BRIGHT_PERCENT : DIM_PERCENT;
    uint64_t in_step = roughness(levels, 0, 1, CHANNELS);
    uint64_t out_of_step =
        rd_min(roughness(levels, 0, 1, CHANNELS - 1), roughness(levels, 0, 1, CHANNELS + 1));
    uint64_t within =
        rd_min(roughness(levels, RED, CHANNELS, 1), roughness(levels, GREEN, CHANNELS, 1));
    uint64_t across = roughness(levels, BLUE, CHANNELS, 1);
    return 100 * in_step < percent * out_of_step || 100 * within < percent * across;
}
