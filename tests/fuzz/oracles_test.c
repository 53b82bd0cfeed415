/* Each oracle fires on a plugin that has its kind of fault. */
#include "harness/oracles.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define RD_ENTRY faulty_plugin
#include <retrodec/plugin.h>

#include "harness/verdict.h"
#include "support/cmocka_all.h"

static void save_number(rd_job *job, uint64_t number) {
    rd_save_data(job, &number, sizeof number, "number");
}

/* The input names the fault. */
static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    if (rd_accept(&in, RD_LITERAL("window"))) {
        save_number(job, rd_window(&in, 1).size);
    } else if (rd_accept(&in, RD_LITERAL("kernel"))) {
        save_number(job, job->cpu);
    } else if (rd_accept(&in, RD_LITERAL("misuse"))) {
        rd_write(job, RD_LITERAL("no artifact is open"));
    } else if (rd_accept(&in, RD_LITERAL("offset"))) {
        job->host->damage(job, &(rd_fault){.kind = RD_CORRUPT, .offset = 99, .message = "far"});
    } else if (rd_accept(&in, RD_LITERAL("loop"))) {
        for (volatile bool goes_on = true; goes_on;) {
        }
    } else if (rd_accept(&in, RD_LITERAL("flood"))) {
        rd_begin_data(job, "flood");
        rd_fill(job, 0, UINT32_MAX);
    } else {
        save_number(job, rd_u32le(&in));
    }
}

static RD_FORMAT(faulty_format, .id = "faulty", .decode = decode);
RD_PLUGIN(.name = "faulty", RD_FORMATS(&faulty_format));

static _Noreturn void check_and_exit(const char *input) {
    static registry formats;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    verdict_start();
    VERIFY(registry_add(&formats, &faulty_plugin, &(rd_fault){0}));
    harness_job job = {.input = {"input", (const uint8_t *)input, strlen(input)},
                       .request = {.format = "faulty", .limits = oracle_limits(false)}};
    job.request.limits.chosen[LIMIT_TIME] = 1000;
    oracle_check(runtime_create(&formats), job, true);
    _exit(0);
}

/* The oracle that fails, or "none". */
static const char *verdict_on(const char *input) {
    static char report[1024];
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDERR_FILENO);
        check_and_exit(input);
    }
    close(ends[1]);
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    memset(report, 0, sizeof report);
    assert_true(read(ends[0], report, sizeof report - 1) >= 0);
    close(ends[0]);
    if (status == 0) {
        return "none";
    }
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    assert_string_equal(strtok(report, ": "), "FINDING");
    return strtok(NULL, ": ");
}

TEST(honest_jobs_pass_whether_they_end_well_early_or_at_a_limit) {
    assert_string_equal(verdict_on("fine"), "none");
    assert_string_equal(verdict_on("cut"), "none");
    assert_string_equal(verdict_on("flood"), "none");
}

TEST(a_result_may_not_depend_on_the_window) {
    assert_string_equal(verdict_on("window and more"), "windows");
}

TEST(a_result_may_not_depend_on_the_kernel) {
    if (runtime_cpu_features() == 0) {
        skip();
    }
    assert_string_equal(verdict_on("kernel"), "kernels");
}

TEST(a_plugin_may_not_misuse_the_host) {
    assert_string_equal(verdict_on("misuse"), "contract");
}

TEST(an_error_lies_inside_the_file) {
    assert_string_equal(verdict_on("offset"), "error");
}

TEST(an_endless_loop_is_stopped) {
    assert_string_equal(verdict_on("loop"), "slow");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(honest_jobs_pass_whether_they_end_well_early_or_at_a_limit),
        cmocka_unit_test(a_result_may_not_depend_on_the_window),
        cmocka_unit_test(a_result_may_not_depend_on_the_kernel),
        cmocka_unit_test(a_plugin_may_not_misuse_the_host),
        cmocka_unit_test(an_error_lies_inside_the_file),
        cmocka_unit_test(an_endless_loop_is_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
