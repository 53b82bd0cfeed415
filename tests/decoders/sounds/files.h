/* What the tests of the sound formats share. Each call takes over its buffers. */
#ifndef TESTS_DECODERS_SOUNDS_FILES_H
#define TESTS_DECODERS_SOUNDS_FILES_H

#include "support/chunks.h"
#include "support/kit.h"

enum { RATE = 11025, TUNE_SIZE = 600 };

static inline buffer tune(void) {
    return art_tune_bytes(TUNE_SIZE, 0);
}

static inline buffer sign_flipped(buffer samples) {
    for (size_t i = 0; i < samples.size; i++) {
        samples.data[i] ^= 0x80;
    }
    return samples;
}

/* The file is `ok`, and gives these bytes as its samples. */
static inline const harness_result *expect_sound(buffer file, const char *format, const char *codec,
                                                 buffer samples) {
    const harness_result *result = decode_named("A", file);
    expect_ok(result, format);
    expect_bytes(result, "sound.wav", samples.data, samples.size);
    expect_facts(result, "info.json", "{'codec': '%s', 'rate': %d}", codec, RATE);
    buffer_free(&samples);
    return result;
}

/* A file that is wrong in one way. It is tested, and is a seed for the fuzzers. */
typedef struct bad_file {
    buffer bytes;
    file_status status;
    rd_error kind;
    const char *words;
} bad_file;

/* Expects its error, or adds it as a seed if there is a corpus. */
static inline void take_bad_file(corpus *out, const char *format, size_t number, bad_file file) {
    if (out != NULL) {
        add_seed(out, format, rd_print("seeds/%s-%zu", format, number).chars, NULL, file.bytes);
        return;
    }
    decode_case input = {.name = "A", .bytes = file.bytes, .format = format};
    expect_error(decode_and_free(input), file.status, file.kind, file.words);
}

#define TAKE_BAD_FILES(out, format, files) \
    for (size_t i = 0; i < RD_COUNT(files); i++) { \
        take_bad_file(out, format, i, (files)[i]); \
    }

#endif
