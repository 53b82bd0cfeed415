/* An entry that comes as its place in the input is checked before anybody reads it. */
#include <retrodec/bytes.h>

#include "protocol/reply.h"
#include "protocol/sinks.h"
#include "protocol/writer.h"
#include "support/cmocka_all.h"

enum { INPUT_SIZE = 3 * SECTOR_RAW, OUTPUT_MAX = 3 * INPUT_SIZE };

typedef struct sending {
    extent place;
    size_t repeats;
    bool is_unasked, is_link, has_bytes;
} sending;

static uint8_t batch[RECORD_BATCH_MAX];

static bool feed(void *answer, size_t size, bool is_last) {
    (void)is_last;
    return reply_feed(answer, batch, size);
}

static uint32_t fault_of(sending sent) {
    const job_request request = {.task = TASK_UNPACK,
                                 .flags = sent.is_unasked ? 0 : REQUEST_EXTENTS,
                                 .size = INPUT_SIZE,
                                 .limits = {.chosen = {[LIMIT_OUTPUT] = OUTPUT_MAX}}};
    reply answer;
    reply_start(&answer, &request, idle_sink(NULL));
    const job_port port = {.context = &answer, .batch = batch, .flush = feed};
    record_writer out = writer_start(&port);
    for (size_t i = 0; i <= sent.repeats; i++) {
        writer_record(&out, RECORD_EXTENT, &sent.place, sizeof sent.place, NULL, 0);
        writer_begin(&out, &(artifact_shape){.kind = sent.is_link ? KIND_LINK : KIND_ENTRY}, "a");
        writer_data(&out, "x", sent.has_bytes);
        writer_end(&out, true);
    }
    writer_finish(&out, &(rd_fault){0}, false);
    reply_free(&answer);
    return answer.fault.kind;
}

static void it_may_reach_the_end_of_the_input_and_no_further(void **state) {
    (void)state;
    static const extent last[] = {{0, INPUT_SIZE, 0},
                                  {INPUT_SIZE - 1, 1, 0},
                                  {SECTOR_RAW - SECTOR_DATA, 3 * SECTOR_DATA, SECTOR_RAW}};
    for (size_t i = 0; i < RD_COUNT(last); i++) {
        sending sent = {.place = last[i]};
        assert_int_equal(fault_of(sent), RD_OK);
        sent.place.size++;
        assert_int_equal(fault_of(sent), RD_CRASH);
        sent.place.size--;
        sent.place.offset++;
        assert_int_equal(fault_of(sent), RD_CRASH);
    }
}

static void any_other_use_is_malformed(void **state) {
    (void)state;
    static const sending odd[] = {
        {.place = {UINT64_MAX, 2, 0}},          {.place = {2, UINT64_MAX, 0}},
        {.place = {0, 1, SECTOR_DATA}},         {.place = {0, 0, 0}},
        {.place = {0, 1, 0}, .is_link = true},  {.place = {0, 1, 0}, .is_unasked = true},
        {.place = {0, 1, 0}, .has_bytes = true}};
    for (size_t i = 0; i < RD_COUNT(odd); i++) {
        assert_int_equal(fault_of(odd[i]), RD_CRASH);
    }
}

static void the_same_bytes_count_as_output_each_time(void **state) {
    (void)state;
    assert_int_equal(fault_of((sending){.place = {0, INPUT_SIZE, 0}, .repeats = 2}), RD_OK);
    assert_int_equal(fault_of((sending){.place = {0, INPUT_SIZE, 0}, .repeats = 3}), RD_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_may_reach_the_end_of_the_input_and_no_further),
        cmocka_unit_test(any_other_use_is_malformed),
        cmocka_unit_test(the_same_bytes_count_as_output_each_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
