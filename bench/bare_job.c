#include "bare_job.h"

#include "kernel.h"

static uint8_t arena[1024 * 1024];

static void *allocate(rd_job *job, size_t size) {
    bare_job *bare = (bare_job *)job;
    bare->arena_used += size;
    return memset(arena + bare->arena_used - size, 0, size);
}

static void release(rd_job *job, void *block) {
    ((bare_job *)job)->arena_used = (size_t)((uint8_t *)block - arena);
}

static void copy_out(rd_job *job, const void *bytes, size_t size) {
    bare_job *bare = (bare_job *)job;
    memcpy(bare->output, bytes, size);
    bare->output += size;
}

rd_reader bare_job_open(bare_job *bare, const buffer *file, uint8_t *output) {
    static const rd_host host = {.allocate = allocate, .release = release, .write = copy_out};
    *bare =
        (bare_job){.input = {.size = file->size, .window_size = file->size, .window = file->data},
                   .output = output};
    bare->job = (rd_job){
        .cpu = kernel_cpu(), .read_budget = UINT64_MAX, .host = &host, .input = &bare->input};
    return rd_input(&bare->job);
}
