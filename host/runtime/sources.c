/* The input and its companions, and the windows onto them. */
#include <stdlib.h>

#include "runtime/context.h"

enum {
    STREAM_WINDOW = 2 * RD_BORROW_MAX,
    JUMP_WINDOW = 16 * 1024,           /* after a seek, which may well be followed by another */
    WHOLE_INPUT_MAX = 4 * 1024 * 1024, /* cartridges are read all over, so they are kept whole */
    SCATTERED_MAX = 32 * 1024 * 1024,  /* so is a larger file, once it proves to be read that way */
    BYTES_PER_JUMP = 256 * 1024,       /* what could be read for the cost of one */
};

/* NULL if memory ran out. */
static source *add_source(job_context *context, uint64_t size, const char *name) {
    size_t name_size = strlen(name) + 1;
    source *added = malloc(sizeof *added + name_size);
    if (added == NULL) {
        context_out_of_memory(context);
        return NULL;
    }
    *added = (source){.public = {.size = size, .name = added->name}, .next = context->sources};
    memcpy(added->name, name, name_size);
    context->sources = added;
    return added;
}

static rd_source *hold_whole(source *added, const uint8_t *bytes) {
    added->is_fixed = true;
    added->public.window = bytes;
    added->public.window_size = added->public.size;
    return &added->public;
}

rd_source *sources_add(job_context *context, uint32_t file, uint64_t size, const char *name) {
    source *added = add_source(context, size, name);
    if (added == NULL) {
        return NULL;
    }
    added->file = file;
    if (file == INPUT_FILE && context->port->input != NULL && context->request->window == 0) {
        return hold_whole(added, context->port->input);
    }
    bool is_kept_whole = file == INPUT_FILE && size <= WHOLE_INPUT_MAX;
    added->capacity = (size_t)(is_kept_whole ? size : rd_min(size, STREAM_WINDOW));
    added->public.window = added->storage = malloc((size_t)rd_max(added->capacity, 1));
    if (added->storage == NULL) {
        context_out_of_memory(context);
        return NULL;
    }
    return &added->public;
}

rd_source *sources_add_bytes(job_context *context, buffer *bytes, const char *name) {
    source *added = add_source(context, bytes->size, name);
    if (added == NULL) {
        buffer_free(bytes);
        return NULL;
    }
    added->storage = bytes->data;
    *bytes = (buffer){0};
    return hold_whole(added, added->storage != NULL ? added->storage : (const uint8_t *)"");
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
    if (end <= held) {
        return true;
    }
    from->public.window_size = end;
    return fetch(context, from, held, held, end - held);
}

/* Each jump waits until the trusted side has written what came before, so the two take turns
 * instead of working at once. */
static bool is_scattered(const source *from) {
    return from->file == INPUT_FILE && from->public.size <= SCATTERED_MAX &&
           from->jumps > from->public.size / BYTES_PER_JUMP;
}

static bool keep_whole(job_context *context, source *from) {
    size_t size = (size_t)from->public.size;
    uint8_t *storage = malloc(size);
    if (storage == NULL) {
        return context_out_of_memory(context);
    }
    free(from->storage);
    from->storage = storage;
    from->capacity = size;
    return slide_window(context, from, 0, size);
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
    if (from->is_fixed) {
        return true;
    }
    if (context->request->window != 0) {
        return slide_window(context, from, offset, (size_t)rd_max(size, context->request->window));
    }
    if (from->capacity == public->size) {
        return grow_window(context, from, offset + size);
    }
    bool is_onward =
        offset >= public->window_start && offset <= public->window_start + public->window_size;
    from->jumps += !is_onward;
    if (is_scattered(from)) {
        return keep_whole(context, from);
    }
    return slide_window(context, from, offset,
                        is_onward ? STREAM_WINDOW : (size_t)rd_max(size, JUMP_WINDOW));
}

void host_overspend(rd_job *job) {
    context_pass_limit(context_of(job), LIMIT_READ);
}
