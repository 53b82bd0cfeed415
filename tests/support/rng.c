#include "support/rng.h"

/* SplitMix64. */
static uint64_t next(rng *random) {
    random->state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t mixed = random->state;
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94D049BB133111EB);
    return mixed ^ mixed >> 31;
}

uint32_t rng_below(rng *random, uint64_t bound) {
    return (uint32_t)((next(random) >> 32) * bound >> 32);
}

uint32_t rng_between(rng *random, uint32_t low, uint32_t high) {
    return low + rng_below(random, (uint64_t)high - low + 1);
}

bool rng_chance(rng *random, unsigned percent) {
    return rng_below(random, 100) < percent;
}

uint8_t rng_byte(rng *random) {
    return (uint8_t)next(random);
}

void rng_fill(rng *random, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = rng_byte(random);
    }
}

void rng_fill_compressible(rng *random, uint8_t *bytes, size_t size, unsigned bound) {
    enum { SHORT = 8, LONG = 300, FARTHEST = 4096 };
    for (size_t at = 0; at < size;) {
        size_t length = rng_between(random, 1, rng_chance(random, 10) ? LONG : SHORT);
        bool is_noise = at == 0 || rng_chance(random, 40);
        size_t reach = rng_chance(random, 50) ? 1 : FARTHEST;
        size_t distance = 1 + rng_below(random, reach < at ? reach : at);
        for (; length > 0 && at < size; length--, at++) {
            bytes[at] = is_noise ? (uint8_t)rng_below(random, bound) : bytes[at - distance];
        }
    }
}
