/* The trusted side's limits grow with the companions that a job has opened. */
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

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_defaults_grow_with_companions)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
