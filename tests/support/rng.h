/* Seeded random numbers that are the same on every machine: `rng random = {seed};`
 *
 * C does not fix the order in which arguments or initialisers are evaluated, so draw at most once
 * in an expression, or compilers will disagree about the corpus. */
#ifndef TESTS_SUPPORT_RNG_H
#define TESTS_SUPPORT_RNG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct rng {
    uint64_t state;
} rng;

uint32_t rng_below(rng *random, uint64_t bound);
/* Both ends are included. */
uint32_t rng_between(rng *random, uint32_t low, uint32_t high);
bool rng_chance(rng *random, unsigned percent);
uint8_t rng_byte(rng *random);

void rng_fill(rng *random, uint8_t *bytes, size_t size);
/* Values below the bound, in a mix of runs, repeats of earlier stretches and noise. */
void rng_fill_compressible(rng *random, uint8_t *bytes, size_t size, unsigned bound);

#endif
