/* What the mutators make gets past the checksum or the packing that they are for. */
#include "harness/oracles.h"
#include "mutators/checksums.h"
#include "mutators/mutate.h"
#include "support/cmocka_all.h"
#include "support/corpus.h"
#include "support/put.h"

static harness_result decode_as(const char *format, buffer file) {
    harness_job job = {.input = {"input", file.data, file.size},
                       .request.limits = oracle_limits(false)};
    strncpy(job.request.format, format, RD_ID_MAX - 1);
    return harness_run(target_runtime(NULL), &job);
}

static bool is_ok(const char *format, buffer file) {
    harness_result result = decode_as(format, file);
    file_status status = result.status;
    harness_free(&result);
    return status == STATUS_OK;
}

static void expect_repaired(const char *format, buffer file, size_t at, void (*repair)(buffer *)) {
    assert_true(is_ok(format, file));
    file.data[at] ^= 1;
    assert_false(is_ok(format, file));
    repair(&file);
    assert_true(is_ok(format, file));
    buffer_free(&file);
}

TEST(a_repaired_file_is_accepted) {
    enum { ARJ_TIME_AT = 12, LHA_TIME_AT = 15, DIET_CRC_AT = 6, SECTION_CHECKSUM_AT = 1 };
    expect_repaired("arj", corpus_load("archives/ART.ARJ"), ARJ_TIME_AT, repair_arj);
    expect_repaired("lha", corpus_load("archives/ART.LZH"), LHA_TIME_AT, repair_lha);
    expect_repaired("lemmings-packed", corpus_load("lemmings/STORY.DAT"), SECTION_CHECKSUM_AT,
                    repair_lemmings);
    buffer diet = corpus_load("programs/DIET.EXE");
    const uint8_t *record = memmem(diet.data, diet.size, RD_LITERAL("dlz"));
    expect_repaired("diet", diet, (size_t)(record - diet.data) + DIET_CRC_AT, repair_diet);
}

static size_t invert_first(uint8_t *data, size_t size, size_t room) {
    (void)room;
    data[0] ^= UINT8_MAX;
    return size;
}

static size_t count_differences(const harness_result *left, const harness_result *right) {
    size_t count = 0;
    assert_int_equal(left->artifact_count, right->artifact_count);
    for (size_t i = 0; i < left->artifact_count; i++) {
        const buffer *bytes = &left->artifacts[i].bytes;
        assert_int_equal(bytes->size, right->artifacts[i].bytes.size);
        for (size_t at = 0; at < bytes->size; at++) {
            count += bytes->data[at] != right->artifacts[i].bytes.data[at];
        }
    }
    return count;
}

TEST(a_repacked_section_differs_in_just_the_byte_that_was_changed) {
    mutation change = {target_find("lemmings-packed"), {1}, invert_first};
    buffer file = corpus_load("lemmings/LEVEL000.DAT");
    assert_true(buffer_reserve(&file, RD_MIB));
    for (int round = 0; round < 20; round++) {
        harness_result before = decode_as("lemmings-packed", file);
        mutate_lemmings_section(&change, &file);
        repair_lemmings(&file);
        harness_result after = decode_as("lemmings-packed", file);
        assert_int_equal(count_differences(&before, &after), 1);
        harness_free(&before);
        harness_free(&after);
    }
    buffer_free(&file);
}

int main(void) {
    targets_load();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_repaired_file_is_accepted),
        cmocka_unit_test(a_repacked_section_differs_in_just_the_byte_that_was_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
