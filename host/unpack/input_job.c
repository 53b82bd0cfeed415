#include "unpack/input_job.h"

#include <isa-l/crc.h>

#include "base/fault.h"

static uint64_t read_limit(const input_job *self) {
    return limit_value(&self->out->request->limits, LIMIT_READ, self->in->size);
}

/* The first look is a short one, since most files are refused after it. */
static bool refill(rd_job *job, rd_source *source, uint64_t offset, size_t size) {
    input_job *self = (input_job *)job;
    size_t wanted = source->window_size == 0 ? size : sizeof self->window;
    source->window_start = offset;
    source->window_size = rd_min(wanted, source->size - offset);
    if (!stream_read_at(self->in, offset, self->window, (size_t)source->window_size)) {
        fault_set(&self->halt, RD_IO, "it could not be read");
        source->window_size = 0;
        job->halted = true;
    }
    return !job->halted;
}

static void overspend(rd_job *job) {
    input_job *self = (input_job *)job;
    limit_fault(&self->halt, LIMIT_READ, read_limit(self));
    job->halted = true;
}

static void *allocate(rd_job *job, size_t size) {
    input_job *self = (input_job *)job;
    if (size > sizeof self->memory) {
        fault_out_of_memory(&self->halt);
        job->halted = true;
    }
    return job->halted ? NULL : memset(self->memory, 0, size);
}

static void release(rd_job *job, void *block) {
    (void)job;
    (void)block;
}

static void write_entry(rd_job *job, const void *bytes, size_t size) {
    input_job *self = (input_job *)job;
    self->crc = crc32_gzip_refl(self->crc, bytes, size);
    job->halted = job->halted || !entry_write(self->out, bytes, size);
}

rd_reader input_job_open(input_job *self, const stream *in, entry_writer *out) {
    static const rd_host host = {.struct_size = sizeof host,
                                 .refill = refill,
                                 .overspend = overspend,
                                 .allocate = allocate,
                                 .release = release,
                                 .write = write_entry};
    self->in = in;
    self->out = out;
    self->halt = (rd_fault){0};
    self->source = (rd_source){.size = in->size, .window = self->window, .name = ""};
    self->job = (rd_job){.struct_size = sizeof self->job,
                         .read_budget = read_limit(self),
                         .host = &host,
                         .input = &self->source};
    return rd_input(&self->job);
}
