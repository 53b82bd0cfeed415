#include "harness/harness.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/fault.h"
#include "base/string_copy.h"

typedef struct session {
    const harness_job *job;
    reply answer;
    uint8_t *batch;
} session;

static bool read_file(void *context, uint32_t file, uint64_t offset, void *target, size_t size) {
    const harness_job *job = ((session *)context)->job;
    const harness_file *from = file == INPUT_FILE ? &job->input : &job->companions[file - 1];
    memcpy(target, from->data + offset, size);
    return true;
}

/* All lie in one folder, in the order given, and the input after them. */
static bool open_companion(void *context, const companion_query *query, companion_match *match) {
    const harness_job *job = ((session *)context)->job;
    uint32_t skip = query->flags & RD_USERS_PATH ? 0 : query->skip;
    for (size_t i = 0; i <= job->companion_count; i++) {
        bool is_input = i == job->companion_count;
        const harness_file *file = is_input ? &job->input : &job->companions[i];
        if (file->name == NULL || !query_fits(query, file->name) || skip-- > 0) {
            continue;
        }
        if (job->opened != NULL && !is_input) {
            job->opened[i] = true;
        }
        *match = (companion_match){is_input ? INPUT_FILE : (uint32_t)i + 1, file->size, ""};
        string_copy(match->name, sizeof match->name, file->name);
        return true;
    }
    return false;
}

/* The last is open, if any is. */
static artifact *last_artifact(const buffer *artifacts) {
    return (artifact *)(void *)(artifacts->data + artifacts->size) - 1;
}

static bool begin_artifact(void *context, const artifact_head *head, rd_fault *fault) {
    artifact added = {.shape = head->shape};
    string_copy(added.name, sizeof added.name, head->name);
    if (head->palette != NULL) {
        added.palette = *head->palette;
    }
    added.has_origin = head->origin != NULL;
    added.origin = added.has_origin ? *head->origin : (rd_point){0};
    added.note = *head->note;
    return buffer_append(context, &added, sizeof added) || fault_out_of_memory(fault);
}

static bool write_artifact(void *context, uint64_t offset, const uint8_t *bytes, size_t size,
                           rd_fault *fault) {
    return buffer_write_at(&last_artifact(context)->bytes, (size_t)offset, bytes, size) ||
           fault_out_of_memory(fault);
}

static bool end_artifact(void *context, rd_fault *fault) {
    (void)context;
    (void)fault;
    return true;
}

static void abandon_artifact(void *context, const rd_fault *cause) {
    (void)cause;
    buffer *artifacts = context;
    buffer_free(&last_artifact(artifacts)->bytes);
    artifacts->size -= sizeof(artifact);
}

static bool take_batch(void *context, size_t size, bool is_last) {
    (void)is_last;
    session *run = context;
    return reply_feed(&run->answer, run->batch, size);
}

static harness_result collect(session *run) {
    harness_result result = {.status = reply_status(&run->answer),
                             .fault = run->answer.fault,
                             .halted = run->answer.halted,
                             .unread = run->answer.unread,
                             .missing = run->answer.missing};
    memcpy(result.format, run->answer.format, sizeof result.format);
    run->answer.missing = (buffer){0};
    reply_free(&run->answer);
    return result;
}

harness_result harness_stream(runtime *engine, const harness_job *job, artifact_sink sink,
                              uint8_t *batch) {
    job_request request = job->request;
    request.size = job->input.size;
    snprintf(request.name, sizeof request.name, "%s",
             job->input.name != NULL ? job->input.name : "");
    session run = {.job = job, .batch = batch};
    reply_start(&run.answer, &request, sink);
    char running[RD_ID_MAX];
    job_port port = {.files = {&run, read_file, open_companion},
                     .context = &run,
                     .batch = run.batch,
                     .flush = take_batch,
                     .running = running};
    runtime_run(engine, &request, &port);
    return collect(&run);
}

harness_result harness_run(runtime *engine, const harness_job *job) {
    harness_result result = {.status = STATUS_FAILED};
    uint8_t *batch = malloc(RECORD_BATCH_MAX);
    if (batch == NULL) {
        fault_out_of_memory(&result.fault);
        return result;
    }
    buffer artifacts = {0};
    artifact_sink sink = {&artifacts, begin_artifact, write_artifact, end_artifact,
                          abandon_artifact};
    result = harness_stream(engine, job, sink, batch);
    result.artifacts = (artifact *)(void *)artifacts.data;
    result.artifact_count = artifacts.size / sizeof(artifact);
    free(batch);
    return result;
}

void harness_free(harness_result *result) {
    for (size_t i = 0; i < result->artifact_count; i++) {
        buffer_free(&result->artifacts[i].bytes);
    }
    free(result->artifacts);
    buffer_free(&result->missing);
    *result = (harness_result){0};
}

const artifact *harness_find(const harness_result *result, const char *name) {
    for (size_t i = 0; i < result->artifact_count; i++) {
        if (strcmp(result->artifacts[i].name, name) == 0) {
            return &result->artifacts[i];
        }
    }
    return NULL;
}

static bool same_bytes(const buffer *left, const buffer *right) {
    return left->size == right->size &&
           (left->size == 0 || memcmp(left->data, right->data, left->size) == 0);
}

static bool same_artifact(const artifact *left, const artifact *right) {
    return strcmp(left->name, right->name) == 0 &&
           memcmp(&left->shape, &right->shape, sizeof left->shape) == 0 &&
           memcmp(&left->palette, &right->palette, sizeof left->palette) == 0 &&
           memcmp(&left->origin, &right->origin, sizeof left->origin) == 0 &&
           same_bytes(&left->bytes, &right->bytes);
}

const char *harness_difference(const harness_result *left, const harness_result *right) {
    if (strcmp(left->format, right->format) != 0 || left->status != right->status) {
        return "the format or the status";
    }
    if (!fault_equals(&left->fault, &right->fault)) {
        return "the error";
    }
    if (!same_bytes(&left->missing, &right->missing)) {
        return "the missing companions";
    }
    if (memcmp(&left->unread, &right->unread, sizeof left->unread) != 0) {
        return "what is unread";
    }
    if (left->artifact_count != right->artifact_count) {
        return "the number of artifacts";
    }
    for (size_t i = 0; i < left->artifact_count; i++) {
        if (!same_artifact(&left->artifacts[i], &right->artifacts[i])) {
            return left->artifacts[i].name;
        }
    }
    return NULL;
}
