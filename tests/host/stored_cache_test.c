/* A cache that version 1 wrote must open whole, and its records must still replay. It holds three
 * sounds (small, large and cut), two files that ask for a companion, and that companion. */
#include <retrodec/text.h>

#include "cache/upkeep.h"
#include "protocol/reply.h"
#include "support/cmocka_all.h"

static int open_stored_cache(void **state) {
    static database base;
    bool was_damaged = false;
    rd_fault fault = {0};
    *state = &base;
    const cache_settings settings = {.folder = STORED_CACHE};
    return database_open(&base, &settings, &was_damaged, &fault) && !was_damaged ? 0 : -1;
}

static int close_stored_cache(void **state) {
    database_close(*state);
    return 0;
}

static void every_record_is_whole(void **state) {
    upkeep_report report = {0};
    assert_true(upkeep_verify(*state, &report));
    assert_false(report.was_damaged);
    assert_int_equal(report.removed, 0);
    assert_int_equal(report.records, 6);
}

/* Lists each artifact as its name and then its bytes. */
static bool begin(void *text, const artifact_head *head, rd_fault *fault) {
    (void)fault;
    return buffer_append(text, head->name, strlen(head->name));
}

static bool append(void *text, uint64_t offset, const uint8_t *bytes, size_t size,
                   rd_fault *fault) {
    (void)offset;
    (void)fault;
    return buffer_append(text, bytes, size);
}

static bool end(void *text, rd_fault *fault) {
    (void)fault;
    return buffer_append(text, "\n", 1);
}

static void abandon(void *text, const rd_fault *cause) {
    (void)text;
    (void)cause;
    fail_msg("an artifact was taken back");
}

static bool keep(void *records, rd_span more) {
    return buffer_append(records, more.data, more.size);
}

static file_status replay(database *base, const digest *key, rd_span asks, buffer *text) {
    digest id = record_id(key, asks);
    buffer frame = {0};
    buffer records = {0};
    assert_true(database_frame(base, key, &id, &frame, &(int64_t){0}));
    assert_true(frames_read(base->home, (rd_span){frame.data, frame.size}, &id, keep, &records));
    const job_request request = {0};
    reply answer;
    reply_start(&answer, &request, (artifact_sink){text, begin, append, end, abandon});
    assert_true(reply_feed(&answer, records.data, records.size) && answer.finished);
    for (companion_ask ask; asks_next(&asks, &ask);) {
        rd_text note = rd_print("%s is %s\n", ask.query.name, ask.is_found ? "found" : "lacking");
        buffer_append(text, note.chars, note.length);
    }
    file_status status = reply_status(&answer);
    reply_free(&answer);
    buffer_free(&frame);
    buffer_free(&records);
    return status;
}

static void the_records_replay_as_they_were_written(void **state) {
    static const char *const expected[] = {"version 1!", "copy.bina companion\ntiles is found",
                                           "absent is lacking", "sound.wavRIFF"};
    static const unsigned expected_counts[STATUS_COUNT] = {
        [STATUS_OK] = 4, [STATUS_PARTIAL] = 1, [STATUS_UNKNOWN] = 1};
    database *base = *state;
    sqlite3_stmt *rows = NULL;
    sqlite3_prepare_v2(base->connection, "SELECT key, asks FROM records", -1, &rows, NULL);
    unsigned counts[STATUS_COUNT] = {0};
    buffer text = {0};
    for (digest key; sqlite3_step(rows) == SQLITE_ROW && column_digest(rows, 0, &key);) {
        counts[replay(base, &key, column_span(rows, 1), &text)]++;
    }
    sqlite3_finalize(rows);
    assert_memory_equal(counts, expected_counts, sizeof counts);
    assert_true(text.size > 132000);
    for (size_t i = 0; i < RD_COUNT(expected); i++) {
        assert_true(text.data != NULL &&
                    memmem(text.data, text.size, expected[i], strlen(expected[i])) != NULL);
    }
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_record_is_whole),
        cmocka_unit_test(the_records_replay_as_they_were_written),
    };
    return cmocka_run_group_tests(tests, open_stored_cache, close_stored_cache);
}
