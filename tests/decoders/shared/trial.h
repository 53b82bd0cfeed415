/* Runs a codec on a stream, as the format "stream". Its artifact "plain" is kept only if whole. */
#ifndef TESTS_DECODERS_SHARED_TRIAL_H
#define TESTS_DECODERS_SHARED_TRIAL_H

#include "shared/codecs/lz_window.h"
#include "support/kit.h"

typedef struct trial_codec {
    void (*unpack)(rd_reader *in, lz_window *window, const void *style);
    const void *style;
} trial_codec;

static inline lz_target streamed(uint64_t size) {
    return (lz_target){.to = LZ_TO_ARTIFACT, .size = size};
}

/* Values below the bound, in runs, repeats and noise. */
buffer compressible_bytes(rng *random, size_t size, unsigned bound);

/* These free their buffers. */
const harness_result *run_trial(trial_codec codec, buffer packed, lz_target target);
void expect_plain(const harness_result *result, buffer plain);

/* The stream gives these bytes, ends where it should, and is not whole without its last byte. */
void expect_stream(trial_codec codec, buffer packed, buffer plain);

#endif
