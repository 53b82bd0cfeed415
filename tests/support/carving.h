/* Assertions on carving rules. */
#ifndef TESTS_SUPPORT_CARVING_H
#define TESTS_SUPPORT_CARVING_H

#include "support/decode.h"

/* Puts a file between other bytes and frees it. Its first `size` bytes must be all that is carved;
 * with a size of 0 nothing may be. */
static inline void expect_carved(buffer file, const char *extension, size_t size) {
    buffer outer = {0};
    put_text(&outer, "~~~");
    put_bytes(&outer, file.data, file.size);
    put_text(&outer, "~~~~~");
    const harness_result *result =
        decode((decode_case){.name = "GAME.DAT", .bytes = outer, .task = TASK_CARVE});
    assert_int_equal(result->artifact_count, size > 0);
    if (size > 0) {
        expect_bytes(result, rd_print("carved/00000003.%s", extension).chars, file.data, size);
    }
    buffer_free(&outer);
    buffer_free(&file);
}

/* A known file is followed by a copy of itself, which alone must be carved. Frees the file. */
static inline void expect_carved_behind(buffer file, const char *format, const char *extension) {
    buffer both = {0};
    put_bytes(&both, file.data, file.size);
    put_bytes(&both, file.data, file.size);
    const harness_result *result = decode(
        (decode_case){.name = "GAME.DAT", .bytes = both, .format = format, .task = TASK_CARVE});
    assert_int_equal(result->artifact_count, 1);
    rd_text name = rd_print("carved/%08x.%s", (unsigned)file.size, extension);
    expect_bytes(result, name.chars, file.data, file.size);
    buffer_free(&both);
    buffer_free(&file);
}

#endif
