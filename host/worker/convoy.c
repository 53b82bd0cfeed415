#include "worker/convoy.h"

#include <string.h>

/* A job that has all of its input, and nobody to ask for more. */
typedef struct lone_job {
    const uint8_t *input;
    size_t records_size;
    bool needs_host;
} lone_job;

static bool read_input(void *context, uint32_t file, uint64_t offset, void *target, size_t size) {
    (void)file;
    const lone_job *self = context;
    memcpy(target, self->input + offset, size);
    return true;
}

static bool refuse_companion(void *context, const companion_query *query, companion_match *match) {
    lone_job *self = context;
    self->needs_host = true;
    return open_no_companion(NULL, query, match);
}

static bool keep_records(void *context, size_t size, bool is_last) {
    lone_job *self = context;
    self->records_size = size;
    self->needs_host |= !is_last;
    return !self->needs_host;
}

/* A fault on reading maps the pages around it too, and one on writing does not. */
static void map_batches(const shared_memory *shared) {
    enum { AROUND = 64 * 1024 };
    const volatile uint8_t *bytes = shared->batches[0];
    for (size_t at = 0; at < RECORD_BATCH_MAX; at += AROUND) {
        (void)bytes[at];
    }
}

uint32_t convoy_serve(shared_memory *shared, uint32_t count, job_function *run) {
    const uint8_t *input = shared->transfer;
    size_t used = 0;
    uint32_t done = 0;
    map_batches(shared);
    while (done < count && used <= sizeof shared->batches - RECORD_BATCH_MAX &&
           !atomic_load(&shared->is_recalled)) {
        lone_job next = {.input = input};
        const job_port port = {.files = {&next, read_input, refuse_companion},
                               .context = &next,
                               .batch = (uint8_t *)shared->batches + used,
                               .flush = keep_records,
                               .running = shared->running,
                               .input = input};
        run(&shared->requests[done], &port);
        if (next.needs_host) {
            break;
        }
        input += shared->requests[done].size;
        used += next.records_size;
        shared->record_sizes[done++] = (uint32_t)next.records_size;
    }
    return done;
}
