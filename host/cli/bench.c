/* `bench`: how fast the user's own files decode, in the sandbox and in process. */
#include <stdlib.h>

#include "base/clock.h"
#include "base/fault.h"
#include "base/string_copy.h"
#include "cli/commands.h"
#include "cli/session.h"
#include "cli/terminal.h"
#include "input/lone_file.h"
#include "protocol/sinks.h"

enum { SANDBOXED, IN_PROCESS, PLACES };
enum { ROUNDS = 7, ROUND_MILLISECONDS = 20 };

typedef struct subject {
    lone_file file;
    job_request request;
    char format[RD_ID_MAX];
    uint64_t output_size;
    rd_fault fault;
} subject;

/* Reads, decodes and encodes the file, and drops the artifacts. False unless it is `ok`. */
static bool decode_once(subject *self, lane *worker) {
    reply answer;
    reply_start(&answer, &self->request, idle_sink(NULL));
    companions *files = &self->file.files;
    answer.companion_size = &files->size;
    lane_run(
        worker,
        &(job){.request = &self->request, .files = companions_files(files), .answer = &answer});
    companions_close(files);
    memcpy(self->format, answer.format, sizeof self->format);
    self->output_size = answer.stream_size;
    self->fault = answer.fault;
    bool is_ok = reply_status(&answer) == STATUS_OK;
    reply_free(&answer);
    return is_ok || fault_set(&self->fault, RD_UNSUPPORTED, "no format recognises it");
}

static bool time_round(subject *self, lane *worker, double *seconds_each) {
    double start = clock_seconds();
    double spent = 0;
    for (unsigned count = 1; spent < ROUND_MILLISECONDS / 1e3; count++) {
        if (!decode_once(self, worker)) {
            return false;
        }
        spent = clock_seconds() - start;
        *seconds_each = spent / count;
    }
    return true;
}

static int compare_times(const void *left, const void *right) {
    double first = *(const double *)left;
    double second = *(const double *)right;
    return (first > second) - (first < second);
}

/* The sandbox goes first, so a file that crashes or hangs its decoder never gets out of it. */
static bool find_median_times(subject *self, lane *const *workers, double medians[PLACES]) {
    double times[PLACES][ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        if (!time_round(self, workers[SANDBOXED], &times[SANDBOXED][round]) ||
            !time_round(self, workers[IN_PROCESS], &times[IN_PROCESS][round])) {
            return false;
        }
    }
    for (size_t place = 0; place < PLACES; place++) {
        qsort(times[place], ROUNDS, sizeof(double), compare_times);
        medians[place] = times[place][ROUNDS / 2];
    }
    return true;
}

static void print_heading(void) {
    printf("%15s %15s %10s %10s  %-18s %s\n", "sandboxed MB/s", "in process MB/s", "input",
           "output", "format", "file");
}

static void print_row(const subject *self, const char *path, const double speeds[PLACES]) {
    printf("%15.1f %15.1f %10s %10s  %-18s ", speeds[SANDBOXED], speeds[IN_PROCESS],
           size_in_words((double)self->request.size).chars,
           size_in_words((double)self->output_size).chars, self->format);
    print_plain(stdout, path);
    putchar('\n');
}

static void print_json(const subject *self, const double speeds[PLACES]) {
    json_t *line =
        json_pack("{ss ss sI sI sf sf}", "name", self->file.name, "format", self->format, "size",
                  (json_int_t)self->request.size, "output_size", (json_int_t)self->output_size,
                  "sandboxed_mb_s", speeds[SANDBOXED], "in_process_mb_s", speeds[IN_PROCESS]);
    json_dumpf(line, stdout, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(4));
    putchar('\n');
    json_decref(line);
}

static bool measure(const arguments *given, subject *self, const char *path, lane *const *workers) {
    self->request.size = self->file.bytes.size;
    string_copy(self->request.name, sizeof self->request.name, self->file.name);
    double times[PLACES];
    if (!find_median_times(self, workers, times)) {
        return false;
    }
    double megabytes = (double)self->request.size / 1e6;
    const double speeds[PLACES] = {megabytes / times[SANDBOXED], megabytes / times[IN_PROCESS]};
    if (given->wants_json) {
        print_json(self, speeds);
    } else {
        print_row(self, path, speeds);
    }
    return true;
}

static int measure_all(const arguments *given, lane *const *workers) {
    int status = EXIT_SUCCESS;
    if (!given->wants_json) {
        print_heading();
    }
    for (size_t i = 0; i < given->operand_count; i++) {
        const char *path = given->operands[i];
        subject self = {.request = given->run.request};
        if (!lone_file_open(&self.file, path, &self.fault) ||
            !measure(given, &self, path, workers)) {
            complain("%s: not timed: %s", path, self.fault.message);
            status = EXIT_DAMAGE;
        }
        lone_file_close(&self.file);
    }
    return status;
}

static bool is_usage_valid(const arguments *given, crew *team, rd_fault *fault) {
    json_t *catalog = crew_catalog(team, fault);
    bool is_valid = catalog != NULL && settings_check_names(&given->run.request, catalog, fault);
    json_decref(catalog);
    return is_valid;
}

static int measure_with(const arguments *given, pool *sandboxed, rd_fault *fault) {
    pool_settings unconfined = given->workers;
    unconfined.in_process = true;
    pool *local = pool_open(&unconfined, fault);
    lane *const workers[PLACES] = {lane_open(sandboxed), local != NULL ? lane_open(local) : NULL};
    int status = EXIT_TROUBLE;
    if (workers[SANDBOXED] != NULL && workers[IN_PROCESS] != NULL) {
        status = measure_all(given, workers);
    } else {
        fault_out_of_memory(fault);
    }
    lane_close(workers[SANDBOXED]);
    lane_close(workers[IN_PROCESS]);
    pool_close(local);
    return status;
}

int command_bench(arguments *given) {
    rd_fault fault = {0};
    crew team;
    int status = EXIT_TROUBLE;
    if (given->operand_count == 0) {
        fault_set(&fault, RD_BAD_OPTION, "name at least one file");
    } else if (session_open(&team, given, false, &fault)) {
        if (is_usage_valid(given, &team, &fault)) {
            status = measure_with(given, team.workers, &fault);
        }
        session_close(&team);
    }
    return fault.kind == RD_OK ? status : command_fail(given, &fault);
}
