/* Asks a worker what its plugins offer. */
#include "base/fault.h"
#include "pool/pool.h"
#include "protocol/sinks.h"

enum { CATALOG_MAX = 4 << 20 };

static bool read_nothing(void *context, uint32_t file, uint64_t offset, void *target, size_t size) {
    (void)context;
    (void)file;
    (void)offset;
    (void)target;
    return size == 0;
}

json_t *lane_catalog(lane *self, rd_fault *fault) {
    const job_request request = {.task = TASK_CATALOG, .limits.chosen[LIMIT_OUTPUT] = CATALOG_MAX};
    buffer text = {0};
    reply answer;
    reply_start(&answer, &request, buffer_sink(&text));
    job work = {
        .request = &request, .files = {NULL, read_nothing, open_no_companion}, .answer = &answer};
    lane_run(self, &work);
    json_t *document = json_loadb((const char *)text.data, text.size, 0, NULL);
    json_t *formats = json_incref(json_object_get(document, "formats"));
    if (formats == NULL) {
        fault_set(fault, RD_IO, "the formats cannot be listed: %s", answer.fault.message);
    }
    json_decref(document);
    reply_free(&answer);
    buffer_free(&text);
    return formats;
}
