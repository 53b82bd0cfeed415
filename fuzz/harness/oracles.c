#include "harness/oracles.h"

#include "base/number.h"

#include <inttypes.h>
#include <isa-l/crc64.h>

#include "base/fault.h"
#include "harness/verdict.h"

/* A job's artifacts, boiled down: keeping them would cost more than making them. */
typedef struct tally {
    uint64_t checksum, open_checksum;
    uint64_t used[LIMIT_COUNT];
} tally;

typedef struct outcome {
    harness_result result;
    tally output;
} outcome;

typedef struct variant {
    uint32_t window, flags;
    const char *oracle;
} variant;

static const variant variants[] = {
    {0, REQUEST_PORTABLE, "kernels"},
    {1, 0, "windows"},
    {7, REQUEST_PORTABLE, "windows"},
    {97, 0, "windows"}, /* enough for a vector kernel to take a few steps */
};

limits oracle_limits(bool is_roomy) {
    uint64_t scale = is_roomy ? 32 : 1;
    return (limits){.chosen = {[LIMIT_TIME] = is_roomy ? 30000 : 2000,
                               [LIMIT_MEMORY] = 64 * RD_MIB,
                               [LIMIT_READ] = scale * 4 * RD_MIB,
                               [LIMIT_PIXELS] = scale * 2 * RD_MIB,
                               [LIMIT_OUTPUT] = scale * 4 * RD_MIB,
                               [LIMIT_ARTIFACTS] = scale * 512}};
}

static void mix(tally *output, const void *bytes, size_t size) {
    verdict_require_set(bytes, size);
    output->open_checksum = crc64_ecma_refl(output->open_checksum, bytes, size);
}

static bool begin_artifact(void *context, const artifact_head *head, rd_fault *fault) {
    (void)fault;
    tally *output = context;
    output->open_checksum = output->checksum;
    mix(output, &head->shape, sizeof head->shape);
    mix(output, head->name, strlen(head->name));
    if (head->palette != NULL) {
        mix(output, head->palette, sizeof *head->palette);
    }
    if (head->origin != NULL) {
        mix(output, head->origin, sizeof *head->origin);
    }
    mix(output, &head->note->size, sizeof head->note->size);
    mix(output, head->note->format, strlen(head->note->format));
    if (head->shape.kind == RD_PICTURE) {
        output->used[LIMIT_PIXELS] += (uint64_t)head->shape.width * head->shape.height;
    }
    output->used[LIMIT_ARTIFACTS]++;
    return true;
}

static bool write_artifact(void *context, uint64_t offset, const uint8_t *bytes, size_t size,
                           rd_fault *fault) {
    (void)offset;
    (void)fault;
    tally *output = context;
    mix(output, bytes, size);
    output->used[LIMIT_OUTPUT] += size;
    return true;
}

static bool end_artifact(void *context, rd_fault *fault) {
    (void)fault;
    tally *output = context;
    output->checksum = output->open_checksum;
    return true;
}

static void abandon_artifact(void *context, const rd_fault *cause) {
    (void)context;
    (void)cause;
}

static void check_fault(const rd_fault *fault, uint64_t input_size) {
    if (fault->kind > RD_LIMIT) {
        verdict_fail("contract", "%s: %s", fault_kind_name(fault->kind), fault->message);
    }
    if (fault->kind != RD_OK && (fault->message[0] == '\0' || fault->offset > input_size)) {
        verdict_fail("error", "\"%s\" at offset %" PRIu64 " of %" PRIu64 " bytes", fault->message,
                     fault->offset, input_size);
    }
}

static void check_budgets(const outcome *run, const limits *allowed) {
    for (limit_id id = 0; id < LIMIT_COUNT; id++) {
        if (run->output.used[id] > allowed->chosen[id]) {
            rd_fault passed = {0};
            limit_fault(&passed, id, allowed->chosen[id]);
            verdict_fail("budget", "the job went on although %s", passed.message);
        }
    }
}

static outcome run_checked(runtime *engine, const harness_job *job) {
    static uint8_t batch[RECORD_BATCH_MAX];
    outcome run = {0};
    artifact_sink sink = {&run.output, begin_artifact, write_artifact, end_artifact,
                          abandon_artifact};
    verdict_set_deadline((unsigned)job->request.limits.chosen[LIMIT_TIME] /
                         MILLISECONDS_PER_SECOND);
    run.result = harness_stream(engine, job, sink, batch);
    check_fault(&run.result.fault, job->input.size);
    check_budgets(&run, &job->request.limits);
    return run;
}

static void check_variant(runtime *engine, harness_job job, const variant *change,
                          const outcome *whole) {
    job.request.window = change->window;
    job.request.flags |= change->flags;
    outcome other = run_checked(engine, &job);
    const char *difference = harness_difference(&whole->result, &other.result);
    if (difference == NULL && whole->output.checksum != other.output.checksum) {
        difference = "an artifact";
    }
    if (difference != NULL) {
        const rd_fault *first = &whole->result.fault;
        const rd_fault *second = &other.result.fault;
        verdict_fail(
            change->oracle,
            "%s differs\n  as usual: \"%s\" at %" PRIu64 "\n  with window %u%s: \"%s\" at %" PRIu64,
            difference, first->message, first->offset, change->window,
            change->flags != 0 ? " and portable kernels" : "", second->message, second->offset);
    }
    harness_free(&other.result);
}

void oracle_check(runtime *engine, harness_job job, bool is_thorough) {
    job.request.flags |= REQUEST_RAW;
    outcome whole = run_checked(engine, &job);
    uint64_t pick = crc64_ecma_refl(0, job.input.data, job.input.size) % RD_COUNT(variants);
    /* Which of two budgets runs out first may well depend on the size of the pieces. */
    for (size_t i = 0; i < RD_COUNT(variants) && !whole.result.halted; i++) {
        if (is_thorough || i == pick) {
            check_variant(engine, job, &variants[i], &whole);
        }
    }
    harness_free(&whole.result);
}
