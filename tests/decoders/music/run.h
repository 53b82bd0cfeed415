#ifndef TESTS_DECODERS_MUSIC_RUN_H
#define TESTS_DECODERS_MUSIC_RUN_H

#include "support/carving.h"

/* Decodes the file under a name that gives no hint, and frees it. NULL detects its format. */
static inline const harness_result *run_as(const char *format, buffer file) {
    return decode_and_free((decode_case){.name = "SONG.DAT", .bytes = file, .format = format});
}

static inline const harness_result *run(buffer file) {
    return run_as(NULL, file);
}

/* No part of the file may pass for the whole. Frees the file. */
static inline void expect_every_cut_noticed(const char *format, buffer file) {
    for (buffer part = file; part.size-- > 0;) {
        const harness_result *result =
            decode((decode_case){.name = "SONG.DAT", .bytes = part, .format = format});
        assert_true(result->status == STATUS_PARTIAL || result->status == STATUS_FAILED);
    }
    buffer_free(&file);
}

#endif
