/* A packed companion is unpacked once for many jobs, and again when it has changed. */
#include <retrodec/plugin.h>

#include "runtime/unwrapped.h"
#include "support/kit.h"

static unsigned unpackings;

static rd_grade probe_packed(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL("<")) ? RD_BY_MAGIC : RD_NO;
}

/* What is packed stands between angle brackets. */
static void unpack(rd_job *job) {
    rd_reader in = rd_input(job);
    unpackings++;
    rd_skip(&in, 1);
    rd_begin_member(job, "000.bin");
    rd_copy(&in, rd_left(&in) - 1);
    if (!rd_accept(&in, RD_LITERAL(">"))) {
        rd_fail(&in, RD_CORRUPT, "it is not closed");
    }
    rd_end_if_ok(&in);
}

static void copy_companion(rd_job *job) {
    rd_reader in;
    if (rd_find(job, &in, (rd_search){.name = "*", .flags = RD_AS_PATTERN}) && rd_report(&in)) {
        rd_begin_data(job, "found");
        rd_copy(&in, rd_left(&in));
        rd_end(job);
    }
}

RD_FORMAT(packed_format, .id = "packed", .flags = RD_HAS_MEMBERS | RD_PACKED, .probe = probe_packed,
          .decode = unpack);
RD_FORMAT(asker_format, .id = "asker", .decode = copy_companion);
RD_PLUGIN(.name = "unwrap", RD_FORMATS(&packed_format, &asker_format));

static int start(void **state) {
    static registry formats;
    rd_fault fault = {0};
    formats.format_count = 0;
    assert_true(registry_add(&formats, &retrodec_plugin, &fault));
    *state = runtime_create(&formats);
    return 0;
}

static int stop(void **state) {
    runtime_destroy(*state);
    return 0;
}

/* Runs a job that must find this text, or with NULL a fault. Gives the number of unpackings. */
static unsigned ask(runtime *engine, const char *name, const char *stored, const char *expected) {
    const harness_file companion = {name, (const uint8_t *)stored, strlen(stored)};
    harness_job job = {.input = {"asker", (const uint8_t *)"?", 1},
                       .companions = &companion,
                       .companion_count = 1,
                       .request.format = "asker"};
    unpackings = 0;
    harness_result result = harness_run(engine, &job);
    if (expected != NULL) {
        expect_bytes(&result, "found", expected, strlen(expected));
    } else {
        expect_error(&result, STATUS_FAILED, RD_CORRUPT, "not closed");
    }
    harness_free(&result);
    return unpackings;
}

static void only_the_same_name_and_bytes_are_recalled(void **state) {
    assert_int_equal(ask(*state, "A", "<one>", "one"), 1);
    assert_int_equal(ask(*state, "A", "<one>", "one"), 0);
    assert_int_equal(ask(*state, "A", "<two>", "two"), 1);
    assert_int_equal(ask(*state, "A", "plain", "plain"), 0);
    assert_int_equal(ask(*state, "B", "<one>", "one"), 1);
    assert_int_equal(ask(*state, "A", "<one>", "one"), 0);
}

static void the_one_unused_for_longest_is_forgotten(void **state) {
    for (unsigned i = 0; i <= UNWRAPPED_COUNT; i++) {
        assert_int_equal(ask(*state, rd_print("%u", i).chars, "<x>", "x"), 1);
        assert_int_equal(ask(*state, "0", "<x>", "x"), 0);
    }
    assert_int_equal(ask(*state, "2", "<x>", "x"), 0);
    assert_int_equal(ask(*state, "1", "<x>", "x"), 1);
}

static void damaged_and_large_ones_are_not_remembered(void **state) {
    buffer plain = followed_by(filled('x', UNWRAPPED_PACKED_MAX), 0, 1);
    buffer packed = joined(joined(BYTES("<"), filled('x', UNWRAPPED_PACKED_MAX)), BYTES(">\0"));
    for (unsigned i = 0; i < 2; i++) {
        assert_int_equal(ask(*state, "A", "<open", NULL), 1);
        assert_int_equal(ask(*state, "A", (const char *)packed.data, (const char *)plain.data), 1);
    }
    buffer_free(&plain);
    buffer_free(&packed);
}

static void up_to_four_whole_layers_come_off(void **state) {
    assert_int_equal(ask(*state, "A", "<<<<<x>>>>>", "<x>"), 4);
    assert_int_equal(ask(*state, "A", "<<<<<x>>>>>", "<x>"), 0);
    assert_int_equal(ask(*state, "A", "<<open>", "<open"), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(only_the_same_name_and_bytes_are_recalled, start, stop),
        cmocka_unit_test_setup_teardown(the_one_unused_for_longest_is_forgotten, start, stop),
        cmocka_unit_test_setup_teardown(damaged_and_large_ones_are_not_remembered, start, stop),
        cmocka_unit_test_setup_teardown(up_to_four_whole_layers_come_off, start, stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
