/* The inputs that fuzzing starts from. */
#ifndef FUZZ_HARNESS_SEEDS_H
#define FUZZ_HARNESS_SEEDS_H

#include "harness/target.h"

/* Writes a seed, named after its contents, and frees its bytes. */
void seed_add(const char *folder, buffer bytes);
void seed_add_text(const char *folder, const char *text, size_t size);

/* Appends JSON that was written with ' for ", to be legible. */
void seed_put_json(buffer *seed, const char *text);

/* Writes bundles of the first file and of those others that its job opens. */
void seed_add_bundles(const char *folder, const fuzz_target *target, const char *options,
                      char *const *paths, size_t path_count);

#endif
