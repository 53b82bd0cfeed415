/* `check-plugin`: tries a plugin against the rules of the ABI, always in the sandbox. */
#include <stdlib.h>

#include "base/fault.h"
#include "base/string_copy.h"
#include "cli/commands.h"
#include "cli/fingerprint.h"
#include "cli/terminal.h"
#include "engine/run.h"
#include "input/lone_file.h"

enum {
    REFILLS_MAX = 64 * 1024, /* each is a round trip to the worker, so large samples get fewer */
    HEADER_CUTS = 32,
    BODY_CUTS = 16
};

typedef struct trial {
    lane *worker;
    lone_file sample;
    job_request request;
    fingerprint usual;
    rd_fault flaw;
} trial;

static fingerprint attempt(trial *self, const job_request *request) {
    return fingerprint_take(self->worker, request, &self->sample.files);
}

static bool note_flaw(trial *self, const char *circumstance, const char *what) {
    return fault_set(&self->flaw, RD_CORRUPT, "%s: %s", circumstance, what);
}

/* A plugin may have only carving rules, so a sample that no format takes is offered to those. */
static bool decodes(trial *self) {
    self->usual = attempt(self, &self->request);
    if (self->usual.status == STATUS_UNKNOWN) {
        self->request.task = TASK_CARVE;
        self->usual = attempt(self, &self->request);
    }
    if (self->usual.fault.kind != RD_OK) {
        return note_flaw(self, fault_kind_name(self->usual.fault.kind), self->usual.fault.message);
    }
    return self->usual.status == STATUS_OK || self->usual.artifact_count > 0 ||
           note_flaw(self, "unknown", "the plugin does not recognise it (--format names one)");
}

static bool gives_the_same(trial *self, const job_request *request, const char *circumstance) {
    fingerprint other = attempt(self, request);
    const char *difference = fingerprint_difference(&self->usual, &other);
    return difference == NULL ||
           note_flaw(self, circumstance,
                     other.fault.kind != RD_OK ? other.fault.message : difference);
}

static bool is_invariant(trial *self) {
    static const uint32_t windows[] = {1, 7, 4096};
    job_request varied = self->request;
    for (size_t i = 0; i < RD_COUNT(windows); i++) {
        varied.window = windows[i] + (uint32_t)rd_min(varied.size / REFILLS_MAX, RD_BORROW_MAX);
        if (!gives_the_same(self, &varied, rd_print("with %u-byte windows", varied.window).chars)) {
            return false;
        }
    }
    varied = self->request;
    varied.flags |= REQUEST_PORTABLE;
    return gives_the_same(self, &varied, "without vector instructions");
}

static bool survives(trial *self, const job_request *request, const char *circumstance) {
    rd_fault fault = attempt(self, request).fault;
    return (fault.kind != RD_CRASH && fault.kind != RD_TIMEOUT) ||
           note_flaw(self, circumstance, fault.message);
}

/* Each budget runs out at once, and again a little later, with the decoder under way. */
static bool stops_at_budgets(trial *self) {
    static const char *const budgets[] = {"memory=1", "memory=64K", "read=1",
                                          "read=100", "read=10K",   "pixels=1",
                                          "output=1", "output=10K", "artifacts=1"};
    for (size_t i = 0; i < RD_COUNT(budgets); i++) {
        job_request starved = self->request;
        if (!limits_parse(&starved.limits, budgets[i], &self->flaw) ||
            !survives(self, &starved, rd_print("with --limit %s", budgets[i]).chars)) {
            return false;
        }
    }
    return true;
}

/* The format is forced, or a short file would never get past its probe. */
static bool survives_cut(trial *self, uint64_t size) {
    job_request cut = self->request;
    cut.size = rd_min(size, cut.size);
    rd_text circumstance = rd_print("cut to %llu bytes", (unsigned long long)cut.size);
    bool survives_probe = survives(self, &cut, circumstance.chars);
    memcpy(cut.format, self->usual.format, sizeof cut.format);
    return survives_probe && survives(self, &cut, circumstance.chars);
}

static bool survives_cuts(trial *self) {
    bool has_survived = true;
    for (uint64_t size = 0; size < HEADER_CUTS && has_survived; size++) {
        has_survived = survives_cut(self, size);
    }
    for (uint64_t part = 1; part <= BODY_CUTS && has_survived && self->request.size > 0; part++) {
        has_survived = survives_cut(self, (self->request.size - 1) * part / BODY_CUTS);
    }
    return has_survived;
}

static void print_verdict(const char *path, const char *verdict, const char *detail) {
    print_plain(stdout, path);
    printf(": %s: ", verdict);
    print_plain(stdout, detail);
    putchar('\n');
}

static int check_sample(lane *worker, const job_request *chosen, const char *path) {
    trial self = {.worker = worker, .request = *chosen};
    int status = EXIT_TROUBLE;
    if (lone_file_open(&self.sample, path, &self.flaw)) {
        self.request.flags |= REQUEST_RAW;
        self.request.size = self.sample.bytes.size;
        string_copy(self.request.name, sizeof self.request.name, self.sample.name);
        bool passes = decodes(&self) && is_invariant(&self) && stops_at_budgets(&self) &&
                      survives_cuts(&self);
        const char *taker = self.request.task == TASK_CARVE ? "carved" : self.usual.format;
        print_verdict(path, passes ? "passed" : "FAILED", passes ? taker : self.flaw.message);
        status = passes ? EXIT_SUCCESS : EXIT_DAMAGE;
    } else {
        complain("%s: %s", path, self.flaw.message);
    }
    lone_file_close(&self.sample);
    return status;
}

static int check_samples(const arguments *given, lane *worker) {
    rd_fault fault = {0};
    json_t *catalog = lane_catalog(worker, &fault);
    bool is_usage_valid = catalog != NULL && settings_check(&given->run, catalog, &fault);
    json_decref(catalog);
    if (!is_usage_valid) {
        return command_fail(given, &fault);
    }
    print_verdict(given->operands[0], "passed", "it is a valid plugin file");
    int worst = EXIT_SUCCESS;
    for (size_t i = 1; i < given->operand_count; i++) {
        int status = check_sample(worker, &given->run.request, given->operands[i]);
        worst = status > worst ? status : worst;
    }
    return worst;
}

static int check_loaded(const arguments *given, pool *workers) {
    const plugin_list *plugins = pool_plugins(workers);
    for (size_t i = 0; i < plugins->count; i++) {
        if (plugins->files[i].refusal.kind != RD_OK) {
            print_verdict(plugins->files[i].path, "FAILED", plugins->files[i].refusal.message);
            return EXIT_DAMAGE;
        }
    }
    rd_fault fault = {0};
    lane *worker = lane_open(workers);
    if (worker == NULL) {
        fault_out_of_memory(&fault);
        return command_fail(given, &fault);
    }
    int status = check_samples(given, worker);
    lane_close(worker);
    return status;
}

int command_check_plugin(arguments *given) {
    rd_fault fault = {0};
    if (given->operand_count < 2) {
        fault_set(&fault, RD_BAD_OPTION, "name a plugin and at least one sample of its formats");
        return command_fail(given, &fault);
    }
    const char *const paths[] = {given->operands[0], NULL};
    pool *workers =
        pool_open(&(pool_settings){.plugin_paths = paths, .omit_own_plugins = true}, &fault);
    int status = workers != NULL ? check_loaded(given, workers) : command_fail(given, &fault);
    pool_close(workers);
    return status;
}
