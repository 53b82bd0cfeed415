/* Unpacks a companion, by a job within the job: whatever format takes the file as RD_PACKED gives
 * its bytes. So every packer serves every family, and every host. */
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "base/path.h"
#include "base/string_copy.h"
#include "protocol/sinks.h"
#include "runtime/context.h"

enum {
    UNPACKED_MIB_MAX = 64,
    LAYERS_MAX = 4 /* a linker's EXEPACK often lies under another packer */
};

typedef struct unwrapping {
    const job_files *files;
    uint32_t file;
    const buffer *held; /* the packed bytes, unless it is empty: then they are read from the file */
    reply answer;
    uint8_t batch[RECORD_BATCH_MAX];
} unwrapping;

static bool read_packed(void *context, uint32_t file, uint64_t offset, void *target, size_t size) {
    const unwrapping *self = context;
    if (file != INPUT_FILE) {
        return false;
    }
    if (self->held->size == 0) {
        return self->files->read(self->files->context, self->file, offset, target, size);
    }
    memcpy(target, self->held->data + offset, size);
    return true;
}

static bool take_batch(void *context, size_t size, bool is_last) {
    (void)is_last;
    unwrapping *self = context;
    return reply_feed(&self->answer, self->batch, size);
}

static void run(job_context *context, unwrapping *self, const job_request *request,
                artifact_sink sink) {
    char *running = context->port->running;
    const rd_text outer_format = rd_print("%s", running);
    const job_port port = {.files = {self, read_packed, open_no_companion},
                           .context = self,
                           .batch = self->batch,
                           .flush = take_batch,
                           .running = running};
    reply_start(&self->answer, request, sink);
    runtime_run(context->runtime, request, &port);
    context_enter(context, outer_format.chars);
}

/* Runs the job on a file. The result needs `finish`, and is NULL if memory ran out. */
static unwrapping *start(job_context *context, const companion_match *packed, const buffer *held,
                         artifact_sink sink) {
    unwrapping *self = malloc(sizeof *self);
    if (self == NULL) {
        context_out_of_memory(context);
        return NULL;
    }
    self->files = &context->port->files;
    self->file = packed->file;
    self->held = held;
    job_request request = {.task = TASK_UNWRAP,
                           .flags = context->request->flags & REQUEST_PORTABLE,
                           .size = held->size > 0 ? held->size : packed->size,
                           .limits.chosen[LIMIT_OUTPUT] = UNPACKED_MIB_MAX * RD_MIB};
    string_copy(request.name, sizeof request.name, packed->name);
    run(context, self, &request, sink);
    return self;
}

static void finish(unwrapping *self) {
    reply_free(&self->answer);
    free(self);
}

/* As unwrap, for one layer. */
static bool peel(job_context *context, const companion_match *packed, const buffer *held,
                 buffer *bytes, rd_fault *fault) {
    unwrapping *self = start(context, packed, held, buffer_sink(bytes));
    if (self == NULL) {
        return false;
    }
    const reply *answer = &self->answer;
    bool is_packed = answer->format[0] != '\0' && answer->kept <= 1;
    if (!is_packed || answer->fault.kind != RD_OK) {
        buffer_free(bytes);
    }
    if (is_packed) {
        *fault = answer->fault;
    }
    finish(self);
    return is_packed;
}

/* Data may look packed by chance, so an inner layer counts only if it unpacks without a fault.
 * Only a small one is tried, since it is in memory together with what it gives. */
static void peel_inner_layers(job_context *context, const companion_match *packed, buffer *bytes) {
    for (unsigned layer = 1;
         layer < LAYERS_MAX && bytes->size > 0 && bytes->size <= UNWRAPPED_PLAIN_MAX; layer++) {
        buffer inner = {0};
        rd_fault fault = {0};
        if (!peel(context, packed, bytes, &inner, &fault) || fault.kind != RD_OK) {
            return;
        }
        buffer_free(bytes);
        *bytes = inner;
    }
}

/* A file that may be remembered is read once, so that its key is just what was unpacked. */
static bool hold_if_small(job_context *context, const companion_match *packed, buffer *held) {
    const job_files *files = &context->port->files;
    if (packed->size == 0 || packed->size > UNWRAPPED_PACKED_MAX) {
        return true;
    }
    if (!buffer_reserve(held, (size_t)packed->size)) {
        return context_out_of_memory(context);
    }
    held->size = (size_t)packed->size;
    if (!files->read(files->context, packed->file, 0, held->data, held->size)) {
        fault_set(&context->halt, RD_IO, "%.120s could not be read", packed->name);
        return context_halt(context);
    }
    return true;
}

static bool recall_or_peel(job_context *context, const companion_match *packed, const buffer *held,
                           buffer *bytes, rd_fault *fault) {
    unwrapped_store *store = &context->runtime->unwrapped;
    if (unwrapped_recall(store, packed->name, held, bytes)) {
        return true;
    }
    if (!peel(context, packed, held, bytes, fault)) {
        return false;
    }
    peel_inner_layers(context, packed, bytes);
    if (fault->kind == RD_OK && !context->job.halted) {
        unwrapped_keep(store, packed->name, held, bytes);
    }
    return true;
}

bool unwrap(job_context *context, const companion_match *packed, buffer *bytes, rd_fault *fault) {
    buffer held = {0};
    bool is_packed = hold_if_small(context, packed, &held) &&
                     recall_or_peel(context, packed, &held, bytes, fault);
    buffer_free(&held);
    return is_packed;
}

static bool note_name(void *name, const artifact_head *head, rd_fault *fault) {
    (void)fault;
    *(rd_text *)name = rd_print("%s", path_name(head->name));
    return true;
}

bool unwraps_to(job_context *context, const companion_match *packed, const char *name) {
    rd_text found = {0};
    artifact_sink sink = idle_sink(&found);
    sink.begin = note_name;
    unwrapping *self = start(context, packed, &(buffer){0}, sink);
    if (self == NULL) {
        return false;
    }
    finish(self);
    return found.length > 0 && found.length + 1 >= strlen(name) &&
           strncasecmp(found.chars, name, found.length) == 0;
}
