/* The input and its companions, and the windows onto them. */
#include <stdlib.h>

#include "runtime/context.h"

enum {
    STREAM_WINDOW = 2 * RD_BORROW_MAX,
    JUMP_WINDOW = 16 * 1024,           /* after a seek, which may well be followed by another */
    WHOLE_INPUT_MAX = 4 * 1024 * 1024, /* cartridges are read all over, so they are kept whole */
    READS_OF_A_COMPANION = 4,
    MISSING_MAX = 64
};

static source *add_source(job_context *context, uint32_t file, uint64_t size, const char *name) {
    size_t name_size = strlen(name) + 1;
    bool is_kept_whole = file == INPUT_FILE && size <= WHOLE_INPUT_MAX;
    size_t capacity = (size_t)(is_kept_whole ? size : rd_min(size, STREAM_WINDOW));
    source *added = malloc(sizeof *added + name_size);
    uint8_t *storage = malloc((size_t)rd_max(capacity, 1));
    if (added == NULL || storage == NULL) {
        free(added);
        free(storage);
        context_out_of_memory(context);
        return NULL;
    }
    *added = (source){.public = {.size = size, .window = storage, .name = added->name},
                      .next = context->sources,
                      .file = file,
                      .storage = storage,
                      .capacity = capacity};
    memcpy(added->name, name, name_size);
    context->sources = added;
    return added;
}

rd_source *sources_open_input(job_context *context) {
    source *input = add_source(context, INPUT_FILE, context->request->size, context->request->name);
    return input != NULL ? &input->public : NULL;
}

void sources_free(job_context *context) {
    while (context->sources != NULL) {
        source *freed = context->sources;
        context->sources = freed->next;
        free(freed->storage);
        free(freed);
    }
}

/* Reads bytes into a place in the storage. */
static bool fetch(job_context *context, const source *from, size_t place, uint64_t offset,
                  size_t size) {
    const job_files *files = &context->port->files;
    if (size == 0 || files->read(files->context, from->file, offset, from->storage + place, size)) {
        return true;
    }
    fault_set(&context->halt, RD_IO, "%.120s could not be read", from->name);
    return context_halt(context);
}

/* The window ends where the storage does, so that a sanitizer sees any read beyond it. */
static bool slide_window(job_context *context, source *from, uint64_t offset, size_t wanted) {
    size_t size = (size_t)rd_min(rd_min(wanted, from->capacity), from->public.size - offset);
    size_t place = from->capacity - size;
    from->public.window = from->storage + place;
    from->public.window_start = offset;
    from->public.window_size = size;
    return fetch(context, from, place, offset, size);
}

/* The first step is only the head, which is all that is read of a file that nobody knows. */
static bool grow_window(job_context *context, source *from, uint64_t needed_end) {
    size_t held = (size_t)from->public.window_size;
    size_t end = needed_end <= STREAM_WINDOW ? (size_t)rd_min(STREAM_WINDOW, from->capacity)
                                             : from->capacity;
    from->public.window_size = end;
    return fetch(context, from, held, held, end - held);
}

bool host_refill(rd_job *job, rd_source *public, uint64_t offset, size_t size) {
    job_context *context = context_of(job);
    source *from = (source *)public;
    if (job->halted) {
        return false;
    }
    if (size > RD_BORROW_MAX || offset > public->size || size > public->size - offset) {
        return context_misuse(context, "asked for more bytes than a window holds");
    }
    if (context->request->window != 0) {
        return slide_window(context, from, offset, (size_t)rd_max(size, context->request->window));
    }
    if (from->capacity == public->size) {
        return grow_window(context, from, offset + size);
    }
    bool is_onward =
        offset >= public->window_start && offset <= public->window_start + public->window_size;
    return slide_window(context, from, offset,
                        is_onward ? STREAM_WINDOW : (size_t)rd_max(size, JUMP_WINDOW));
}

void host_overspend(rd_job *job) {
    context_pass_limit(context_of(job), LIMIT_READ);
}

rd_source *host_companion(rd_job *job, const char *name) {
    job_context *context = context_of(job);
    if (job->halted || strnlen(name, RD_TEXT_MAX) == RD_TEXT_MAX) {
        return NULL;
    }
    if (++context->companions_asked > COMPANION_ASKS_MAX ||
        context->companions_found == COMPANIONS_MAX) {
        fault_set(&context->halt, RD_LIMIT, "it asks for too many companions");
        context_halt(context);
        return NULL;
    }
    const job_files *files = &context->port->files;
    uint32_t file = 0;
    uint64_t size = 0;
    if (!files->open(files->context, name, &file, &size)) {
        return NULL;
    }
    context->companions_found++;
    if (context->request->limits.chosen[LIMIT_READ] == 0) {
        job->read_budget += READS_OF_A_COMPANION * size;
    }
    source *companion = add_source(context, file, size, name);
    return companion != NULL ? &companion->public : NULL;
}

void host_missing(rd_job *job, const char *name, const char *left_out) {
    job_context *context = context_of(job);
    if (job->halted || context->mode != SINK_ALL || ++context->missing_count > MISSING_MAX) {
        return;
    }
    rd_text first = rd_print("%s", name);
    rd_text second = rd_print("%s", left_out);
    writer_record(&context->out, RECORD_MISSING, first.chars, first.length + 1, second.chars,
                  second.length + 1);
}
