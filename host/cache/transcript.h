/* A job's records on their way into the cache. It holds one batch of them: more than that goes to
 * a draft, piece by piece, as a long frame. */
#ifndef HOST_CACHE_TRANSCRIPT_H
#define HOST_CACHE_TRANSCRIPT_H

#include "cache/compressors.h"
#include "cache/store.h"
#include "pool/job.h"

/* Set the first three, and zero the rest. */
typedef struct transcript {
    store *records;
    compressors *zstd;
    const job *work;

    buffer held, packed;
    frame_draft file;
    uint64_t size; /* of all the records */
    uint64_t room; /* for the frame_draft */
    bool is_dropped;
} transcript;

job_recorder transcript_recorder(transcript *self);

/* Stores the finished job's records, unless they were too many. It may take the asks. */
void transcript_keep(transcript *self, const digest *key, buffer *asks);
void transcript_free(transcript *self);

#endif
