/* Unpacks a companion, by a job within the job: whatever format takes the file as RD_PACKED gives
 * its bytes. So every packer serves every family, and every host. */
#include <stdio.h>
#include <stdlib.h>

#include "protocol/sinks.h"
#include "runtime/context.h"

enum { UNPACKED_MIB_MAX = 64 };

typedef struct unwrapping {
    const job_files *files;
    uint32_t file;
    buffer *bytes;
    reply answer;
    uint8_t batch[RECORD_BATCH_MAX];
} unwrapping;

static bool read_packed(void *context, uint32_t file, uint64_t offset, void *target, size_t size) {
    const unwrapping *self = context;
    return file == INPUT_FILE &&
           self->files->read(self->files->context, self->file, offset, target, size);
}

static bool take_batch(void *context, size_t size, bool is_last) {
    (void)is_last;
    unwrapping *self = context;
    return reply_feed(&self->answer, self->batch, size);
}

static void run(job_context *context, unwrapping *self, const job_request *request) {
    char *running = context->port->running;
    const rd_text outer_format = rd_print("%s", running);
    const job_port port = {
        {self, read_packed, open_no_companion}, self, self->batch, take_batch, running};
    reply_start(&self->answer, request, buffer_sink(self->bytes));
    runtime_run(context->runtime, request, &port);
    context_enter(context, outer_format.chars);
}

bool unwrap(job_context *context, const companion_match *packed, buffer *bytes, rd_fault *fault) {
    unwrapping *self = malloc(sizeof *self);
    if (self == NULL) {
        return context_out_of_memory(context);
    }
    self->files = &context->port->files;
    self->file = packed->file;
    self->bytes = bytes;
    job_request request = {.task = TASK_UNWRAP,
                           .flags = context->request->flags & REQUEST_PORTABLE,
                           .size = packed->size,
                           .limits.chosen[LIMIT_OUTPUT] = UNPACKED_MIB_MAX * RD_MIB};
    snprintf(request.name, sizeof request.name, "%s", packed->name);
    run(context, self, &request);
    const reply *answer = &self->answer;
    bool is_packed = answer->format[0] != '\0' && answer->kept <= 1;
    if (!is_packed || answer->fault.kind != RD_OK) {
        buffer_free(bytes);
    }
    *fault = answer->fault;
    reply_free(&self->answer);
    free(self);
    return is_packed;
}
