/* The jobs that are run on one file, each answered by the cache or else by a worker. */
#ifndef HOST_ENGINE_INQUIRY_H
#define HOST_ENGINE_INQUIRY_H

#include "audit/table.h"
#include "cache/cache.h"
#include "engine/outlet.h"
#include "engine/settings.h"
#include "pool/pool.h"

/* What one thread works with. */
typedef struct examiner {
    const run_settings *settings;
    const atomic_bool *cancelled;
    lane *worker;
    cache *store; /* may be NULL */
    const own_files *own;
    digest_memo *memo;
    dat_table *dats; /* NULL if the run has none */
    outlet *target;  /* NULL: no artifacts are wanted */
} examiner;

typedef struct inquiry {
    const examiner *tools;
    companions *files;
    job_request request;
    artifact_sink sink;
    const convoy_job *ahead; /* may be NULL */

    bool has_digest; /* or else the cache plays no part */
    digest content;
    double start, hashing_seconds;
    reply answer;   /* to the last job */
    bool is_cached; /* every job so far was a hit */
    rd_fault fatal; /* why the run cannot go on */
} inquiry;

/* The run's request, for a file of this name and size. */
void inquiry_make_request(job_request *request, const examiner *tools, const char *name,
                          uint64_t size);

/* It makes such a request, which may be changed between jobs. */
void inquiry_start(inquiry *self, const examiner *tools, companions *files, const char *name);
void inquiry_end(inquiry *self);

void inquiry_run(inquiry *self, job_task task);

/* Gives the file to our formats, and to libarchive if none of them takes it. */
void inquiry_open(inquiry *self, job_task task);

bool inquiry_found_archive(const inquiry *self);

#endif
