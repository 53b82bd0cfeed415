/* What the tests of several Jazz Jackrabbit formats share. */
#ifndef TESTS_DECODERS_JAZZ_CHECKS_H
#define TESTS_DECODERS_JAZZ_CHECKS_H

#include "support/decode.h"
#include "support/variants.h"

/* DECODE(name, bytes, other fields of a decode_case...) */
#define DECODE(file_name, ...) \
    decode_and_free((decode_case){.name = (file_name), .bytes = __VA_ARGS__})

/* Wherever the file is cut, in steps of about a fortieth, it must not pass for whole. Frees it. */
static inline void expect_no_cut_is_ok(const char *format, buffer file) {
    for (size_t lost = 1; lost <= file.size; lost += 1 + file.size / 40) {
        const harness_result *result = decode((decode_case){
            .name = "CUT", .bytes = cut_by(file, lost), .format = format, .once = true});
        assert_int_not_equal(result->status, STATUS_OK);
    }
    buffer_free(&file);
}

static inline rd_color color_of(const harness_result *result, const char *name, uint8_t index) {
    return expect_artifact(result, name)->palette.colors[index];
}

#endif
