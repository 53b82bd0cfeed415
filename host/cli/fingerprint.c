#include "cli/fingerprint.h"

#include <string.h>

#include "base/fault.h"

typedef struct hashes {
    struct sha256_ctx kept, open;
} hashes;

static bool begin_artifact(void *context, const artifact_head *head, rd_fault *fault) {
    (void)fault;
    hashes *self = context;
    self->open = self->kept;
    sha256_update(&self->open, strlen(head->name) + 1, (const uint8_t *)head->name);
    sha256_update(&self->open, sizeof head->shape, (const uint8_t *)&head->shape);
    if (head->palette != NULL) {
        sha256_update(&self->open, sizeof *head->palette, (const uint8_t *)head->palette);
    }
    return true;
}

static bool write_artifact(void *context, uint64_t offset, const uint8_t *bytes, size_t size,
                           rd_fault *fault) {
    (void)offset;
    (void)fault;
    sha256_update(&((hashes *)context)->open, size, bytes);
    return true;
}

static bool end_artifact(void *context, rd_fault *fault) {
    (void)fault;
    hashes *self = context;
    self->kept = self->open;
    return true;
}

static void abandon_artifact(void *context, const rd_fault *cause) {
    (void)context;
    (void)cause;
}

fingerprint fingerprint_take(lane *worker, const job_request *request, companions *files) {
    hashes state;
    sha256_init(&state.kept);
    reply answer;
    reply_start(
        &answer, request,
        (artifact_sink){&state, begin_artifact, write_artifact, end_artifact, abandon_artifact});
    answer.companion_size = &files->size;
    lane_run(worker,
             &(job){.request = request, .files = companions_files(files), .answer = &answer});
    fingerprint taken = {.status = reply_status(&answer),
                         .fault = answer.fault,
                         .artifact_count = answer.kept,
                         .artifacts = digest_finish(&state.kept)};
    memcpy(taken.format, answer.format, sizeof taken.format);
    reply_free(&answer);
    companions_close(files);
    return taken;
}

const char *fingerprint_difference(const fingerprint *left, const fingerprint *right) {
    if (strcmp(left->format, right->format) != 0) {
        return "the format differs";
    }
    if (!fault_equals(&left->fault, &right->fault)) {
        return "the error differs";
    }
    return digest_equals(&left->artifacts, &right->artifacts) ? NULL : "the artifacts differ";
}
