#include "audit/audit.h"

#include "base/fault.h"
#include "base/path.h"

static bool read_input(void *context, uint32_t file, uint64_t offset, void *target, size_t size) {
    const input *const *bytes = context;
    return file == INPUT_FILE && input_read(*bytes, offset, target, size);
}

/* Gives the job's fault. */
static rd_fault run_job(const auditor *self, const job_request *request, const input *bytes,
                        artifact_sink sink, bool *is_halted) {
    reply answer;
    reply_start(&answer, request, sink);
    job work = {.request = request,
                .files = {(void *)&bytes, read_input, open_no_companion},
                .answer = &answer,
                .cancelled = self->cancelled};
    lane_run(self->worker, &work);
    *is_halted = answer.halted;
    reply_free(&answer);
    return answer.fault;
}

static bool parse_list(const auditor *self, const input *text, const char *name, rd_fault *fault) {
    if (text->size > DAT_FILE_MIB_MAX * RD_MIB) {
        return fault_set(fault, RD_LIMIT, "it is larger than %d MiB", DAT_FILE_MIB_MAX);
    }
    const job_request request = {.task = TASK_PARSE_DAT, .size = text->size};
    bool is_halted = false;
    *fault = run_job(self, &request, text, table_sink(self->table), &is_halted);
    return fault->kind == RD_OK && table_add_list(self->table, name, fault);
}

static bool load_list(const auditor *self, int base, const char *path, rd_fault *fault) {
    input text = {0};
    rd_fault cause = {0};
    bool is_loaded =
        input_open(&text, base, path, &cause) && parse_list(self, &text, path_name(path), &cause);
    input_close(&text);
    return is_loaded ||
           fault_set(fault, RD_BAD_OPTION, "the DAT %.60s: %s", path_name(path), cause.message);
}

bool audit_load(const auditor *self, int base, const buffer *paths, rd_fault *fault) {
    for (const char *path = NULL; (path = buffer_next_string(paths, path)) != NULL;) {
        if (!load_list(self, base, path, fault)) {
            return false;
        }
    }
    return table_make_index(self->table, fault);
}

/* A damaged file may well have no image, but a job that was stopped has not said so. */
static plain_image ask_for_image(const auditor *self, const input *bytes,
                                 const job_request *recognised, rd_fault *fault) {
    job_request request = *recognised;
    request.task = TASK_IMAGE;
    request.only[0] = '\0';
    plain_image image = {0};
    bool is_halted = false;
    rd_fault cause = run_job(self, &request, bytes, image_sink(&image), &is_halted);
    if (is_halted) {
        *fault = cause;
    }
    return image;
}

json_t *audit_file(const auditor *self, const input *bytes, const job_request *recognised,
                   rd_fault *fault) {
    hashes file;
    plain_image image =
        recognised != NULL ? ask_for_image(self, bytes, recognised, fault) : (plain_image){0};
    if (!hashes_of_input(&file, &image, bytes, self->cancelled)) {
        fault_from_errno(fault, "it cannot be read");
        return NULL;
    }
    json_t *matches = table_match(self->table, &file, &image.result);
    if (matches == NULL) {
        fault_out_of_memory(fault);
    }
    return matches;
}
