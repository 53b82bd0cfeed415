/* A few zstd compressors that all lanes share, so that their memory does not grow with the number
 * of lanes. Thread-safe. */
#ifndef HOST_CACHE_COMPRESSORS_H
#define HOST_CACHE_COMPRESSORS_H

#include <pthread.h>
#include <stdatomic.h>
#include <zstd.h>

#include "base/buffer.h"

enum { COMPRESSORS = 16 };

typedef struct compressors {
    struct {
        pthread_mutex_t lock;
        ZSTD_CCtx *context; /* made when it is first needed */
    } slots[COMPRESSORS];
    atomic_uint turn; /* which to wait for when all are busy */
} compressors;

void compressors_init(compressors *self);
void compressors_free(compressors *self);

/* Replaces what `frame` holds with one zstd frame that has a checksum. */
bool compressors_pack(compressors *self, buffer *frame, const buffer *bytes);

#endif
