/* Remembers the records of finished jobs. A hit feeds them to the same parser as a worker's, so it
 * writes the same bytes. Thread-safe. */
#ifndef HOST_CACHE_CACHE_H
#define HOST_CACHE_CACHE_H

#include "cache/database.h"
#include "cache/memo.h"
#include "input/companions.h"
#include "pool/pool.h"

/* Hashing a file up to this size is never worth a word. */
enum { HASHED_UNFELT_MIB = 64 };

typedef struct cache cache;

/* For the jobs of this pool. NULL if it cannot be opened, which is no reason to stop. */
cache *cache_open(const cache_settings *settings, const pool *workers, rd_fault *fault);
/* It may be NULL. */
void cache_close(cache *self);

/* How a file's time was spent. */
typedef struct hashing_cost {
    double seconds;
    double seconds_in_vain; /* of those, on hashing large files that no format took */
    uint64_t bytes_in_vain;
} hashing_cost;

void cache_add_cost(cache *self, hashing_cost cost);
/* Whether hashing in vain has taken most of the time so far, and enough to be felt. */
bool cache_hashes_in_vain(cache *self);

/* Commits what is pending, and gives the first failure to write so far, if any. */
rd_fault cache_flush(cache *self);

typedef struct cached_job {
    job *work;
    companions *files;     /* what the job's files lead to */
    const digest *content; /* of its input */
    digest_memo *memo;
    lane *worker;
} cached_job;

/* On a hit, finishes the job's reply and leaves the companions that it used open. */
bool cache_replay(cache *self, const cached_job *wanted);

/* As lane_run, and keeps the result unless the job was halted, or libarchive unpacked entries:
 * those are cached each for itself. */
bool cache_record(cache *self, const cached_job *wanted);

#endif
