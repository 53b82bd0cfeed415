/* The trusted side's limits grow with the companions that a job opens, and the music it renders. */
#include <retrodec/bytes.h>

#include "protocol/reply.h"
#include "support/cmocka_all.h"

static void only_defaults_grow_with_companions(void **state) {
    (void)state;
    job_request request = {0};
    uint64_t opened = 0;
    reply answer;
    reply_start(&answer, &request, (artifact_sink){0});
    answer.companion_size = &opened;
    assert_int_equal(reply_limit(&answer, LIMIT_OUTPUT), 1024 * RD_MIB);
    uint64_t time = reply_limit(&answer, LIMIT_TIME);

    opened = 700 * RD_MIB;
    reply_retry(&answer);
    assert_int_equal(reply_limit(&answer, LIMIT_OUTPUT), (1024 + 32 * 700) * RD_MIB);
    assert_int_equal(reply_limit(&answer, LIMIT_TIME), time + UINT64_C(350000));

    request.limits.chosen[LIMIT_OUTPUT] = 5;
    assert_int_equal(reply_limit(&answer, LIMIT_OUTPUT), 5);
    reply_free(&answer);
}

static void the_default_time_grows_with_the_music_rendered(void **state) {
    (void)state;
    const record_header played = {.type = RECORD_PLAYED};
    job_request request = {0};
    reply answer;
    reply_start(&answer, &request, (artifact_sink){0});
    uint64_t time = reply_limit(&answer, LIMIT_TIME);
    assert_true(reply_feed(&answer, (const uint8_t *)&played, sizeof played));
    assert_int_equal(reply_limit(&answer, LIMIT_TIME), time + 4000);

    for (int i = 0; i < 5000; i++) {
        assert_true(reply_feed(&answer, (const uint8_t *)&played, sizeof played));
    }
    assert_int_equal(reply_limit(&answer, LIMIT_TIME), time + UINT64_C(2) * 3600 * 400);

    request.limits.chosen[LIMIT_TIME] = 5;
    assert_int_equal(reply_limit(&answer, LIMIT_TIME), 5);
    reply_free(&answer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_defaults_grow_with_companions),
        cmocka_unit_test(the_default_time_grows_with_the_music_rendered)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
