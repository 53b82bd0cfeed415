/* Asks a worker what its plugins offer. */
#include "base/fault.h"
#include "pool/pool.h"

enum { CATALOG_MAX = 4 << 20 };

static bool begin_text(void *text, const artifact_head *head, rd_fault *fault) {
    (void)head;
    (void)fault;
    ((buffer *)text)->size = 0;
    return true;
}

static bool write_text(void *text, uint64_t offset, const uint8_t *bytes, size_t size,
                       rd_fault *fault) {
    return buffer_write_at(text, (size_t)offset, bytes, size) || fault_out_of_memory(fault);
}

static bool end_text(void *text, rd_fault *fault) {
    (void)text;
    (void)fault;
    return true;
}

static void abandon_text(void *text, const rd_fault *cause) {
    (void)cause;
    ((buffer *)text)->size = 0;
}

static bool read_nothing(void *context, uint32_t file, uint64_t offset, void *target, size_t size) {
    (void)context;
    (void)file;
    (void)offset;
    (void)target;
    return size == 0;
}

static bool open_nothing(void *context, const char *name, uint32_t *file, uint64_t *size) {
    (void)context;
    (void)name;
    *file = 0;
    *size = 0;
    return false;
}

json_t *lane_catalog(lane *self, rd_fault *fault) {
    const job_request request = {.task = TASK_CATALOG, .limits.chosen[LIMIT_OUTPUT] = CATALOG_MAX};
    buffer text = {0};
    reply answer;
    reply_start(&answer, &request,
                (artifact_sink){&text, begin_text, write_text, end_text, abandon_text});
    job work = {
        .request = &request, .files = {NULL, read_nothing, open_nothing}, .answer = &answer};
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
