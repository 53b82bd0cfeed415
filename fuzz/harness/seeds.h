/* The inputs that fuzzing starts from. */
#ifndef FUZZ_HARNESS_SEEDS_H
#define FUZZ_HARNESS_SEEDS_H

#include "harness/target.h"

/* Writes a seed, named after its contents, and frees its bytes. */
void seed_add(const char *folder, buffer bytes);

/* Writes bundles of the first file and of those others that its job opens. */
void seed_add_bundles(const char *folder, const fuzz_target *target, const char *options,
                      char *const *paths, size_t path_count);

#endif
