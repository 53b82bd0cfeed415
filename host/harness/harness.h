/* Runs one job on files in memory, in this process, and keeps all that it writes. Tests, fuzzers
 * and benchmarks use it to drive plugins without a sandbox or a disk. */
#ifndef HOST_HARNESS_HARNESS_H
#define HOST_HARNESS_HARNESS_H

#include "protocol/reply.h"
#include "runtime/runtime.h"

typedef struct harness_file {
    const char *name;
    const uint8_t *data;
    size_t size;
} harness_file;

typedef struct harness_job {
    harness_file input;
    const harness_file *companions;
    size_t companion_count;
    bool *opened;        /* optional: set for each companion that the job asks for */
    job_request request; /* its name and size are taken from the input */
} harness_job;

typedef struct artifact {
    char name[RD_TEXT_MAX];
    artifact_shape shape;
    rd_palette palette; /* of a raw indexed picture */
    bool has_origin;
    rd_point origin;
    member_note note;
    buffer bytes;
} artifact;

typedef struct harness_result {
    file_status status;
    char format[RD_ID_MAX];
    rd_fault fault;
    bool halted;
    byte_range unread;
    buffer missing; /* as in a reply */
    artifact *artifacts;
    size_t artifact_count;
} harness_result;

harness_result harness_run(runtime *engine, const harness_job *job);
/* Passes the artifacts to a sink instead of keeping them. The batch is RECORD_BATCH_MAX bytes. */
harness_result harness_stream(runtime *engine, const harness_job *job, artifact_sink sink,
                              uint8_t *batch);
void harness_free(harness_result *result);

const artifact *harness_find(const harness_result *result, const char *name);

/* Describes the first thing in which two results differ, or gives NULL. */
const char *harness_difference(const harness_result *left, const harness_result *right);

#endif
