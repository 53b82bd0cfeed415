/* What a job has besides its input: options, memory and companions. */
#ifndef RETRODEC_JOB_H
#define RETRODEC_JOB_H

#include "reader.h"

static inline const char *rd_name(const rd_job *job) {
    return job->input->name;
}

/* Whether pictures of whole levels are wanted. */
static inline bool rd_renders(const rd_job *job) {
    return (job->flags & RD_NO_RENDER) == 0;
}

/* Zeroed memory that lasts until rd_release or the job's end. NULL if the job is halted, as it is
 * when the format's declared bound is passed. */
static inline void *rd_allocate(rd_job *job, uint64_t size) {
    return job->host->allocate(job, (size_t)rd_min(size, SIZE_MAX));
}

/* Frees a block and everything allocated after it. NULL is ignored. */
static inline void rd_release(rd_job *job, void *block) {
    job->host->release(job, block);
}

/* Copies the next bytes into the arena. NULL on failure. */
static inline uint8_t *rd_load(rd_reader *in, uint64_t size) {
    uint8_t *bytes = rd_need(in, size) ? (uint8_t *)rd_allocate(in->job, size) : NULL;
    return bytes != NULL && rd_bytes(in, bytes, (size_t)size) ? bytes : NULL;
}

/* Opens a companion. Its faults are its own: see rd_report. */
static inline bool rd_find(rd_job *job, rd_reader *in, rd_search search) {
    search.struct_size = sizeof search;
    rd_source *source = NULL;
    if (RD_HAS_FIELD(rd_host, job->host, find)) {
        source = job->host->find(job, &search);
    } else if (search.skip == 0) {
        source = job->host->companion(job, search.name);
    }
    if (source != NULL) {
        *in = rd_read_source(job, source);
    }
    return source != NULL;
}

/* Opens the nearest file of this name in the input's game, in any letter case, and unpacked. */
RD_PRINTF(3) static inline bool rd_companion(rd_job *job, rd_reader *in, const char *format, ...) {
    RD_PRINT_ARGUMENTS(name, format);
    return rd_find(job, in, (rd_search){.name = name.chars});
}

/* Says that the format accounts for the input up to this offset, or to a later one that was given.
 * Whatever follows is reported as unread, unless it is padding. */
static inline void rd_extent(rd_job *job, uint64_t end) {
    if (RD_HAS_FIELD(rd_host, job->host, extent)) {
        job->host->extent(job, end);
    }
}

/* Tells the user what an absent companion has cost. This is not damage. */
static inline void rd_missing(rd_job *job, const char *name, const char *left_out) {
    job->host->missing(job, name, left_out);
}

#endif
