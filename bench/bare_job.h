/* A host that only lends memory and copies out what is written, for kernels that need a job. */
#ifndef BENCH_BARE_JOB_H
#define BENCH_BARE_JOB_H

#include <retrodec/plugin.h>

#include "base/buffer.h"

typedef struct bare_job {
    rd_job job;
    rd_source input;
    uint8_t *output;
    size_t arena_used;
} bare_job;

/* Gives a reader of the file. Only one job at a time may allocate. */
rd_reader bare_job_open(bare_job *bare, const buffer *file, uint8_t *output);

#endif
