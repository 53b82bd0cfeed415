/* A plugin may ask for a refill of a file that its window holds whole, and that changes nothing. */
#include <retrodec/plugin.h>

#include "support/kit.h"

enum { SIZE = 3 * RD_BORROW_MAX };

static void save_byte(rd_job *job, rd_source *source, uint64_t offset, const char *name) {
    if (job->host->refill(job, source, offset, 1) && source->window_size == source->size) {
        rd_save_data(job, source->window + (offset - source->window_start), 1, "%s", name);
    }
}

static void save_ends(rd_job *job) {
    rd_source *other = job->host->find(job, &(rd_search){sizeof(rd_search), .name = "PACKED"});
    rd_source *source = other != NULL ? other : job->input;
    save_byte(job, source, source->size - 1, "last");
    save_byte(job, source, 0, "first");
}

static rd_grade probe_packed(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL("<")) ? RD_BY_MAGIC : RD_NO;
}

static void unpack(rd_job *job) {
    rd_begin_member(job, "000.bin");
    rd_write(job, "a-z", 3);
    rd_end(job);
}

RD_FORMAT(ends_format, .id = "ends", .decode = save_ends);
RD_FORMAT(packed_format, .id = "packed", .flags = RD_HAS_MEMBERS | RD_PACKED, .probe = probe_packed,
          .decode = unpack);
RD_PLUGIN(.name = "refill", RD_FORMATS(&ends_format, &packed_format));

static void expect_ends(harness_job job) {
    static registry formats;
    rd_fault fault = {0};
    formats.format_count = 0;
    assert_true(registry_add(&formats, &retrodec_plugin, &fault));
    runtime *engine = runtime_create(&formats);
    harness_result result = harness_run(engine, &job);
    expect_bytes(&result, "first", "a", 1);
    expect_bytes(&result, "last", "z", 1);
    harness_free(&result);
    runtime_destroy(engine);
}

static void of_an_input_that_is_kept_whole(void **state) {
    (void)state;
    static uint8_t bytes[SIZE];
    bytes[0] = 'a';
    bytes[SIZE - 1] = 'z';
    expect_ends((harness_job){.input = {"input", bytes, SIZE}, .request.format = "ends"});
}

static void of_an_unpacked_companion_with_small_windows(void **state) {
    (void)state;
    const harness_file packed = {"PACKED", (const uint8_t *)"<", 1};
    expect_ends((harness_job){.input = {"input", (const uint8_t *)"???", 3},
                              .companions = &packed,
                              .companion_count = 1,
                              .request = {.format = "ends", .window = 1}});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(of_an_input_that_is_kept_whole),
        cmocka_unit_test(of_an_unpacked_companion_with_small_windows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
