/* A few zstd compressors that all lanes share, so that their memory does not grow with the number
 * of lanes. Thread-safe. */
#ifndef HOST_CACHE_PACKERS_H
#define HOST_CACHE_PACKERS_H

#include <pthread.h>
#include <stdatomic.h>
#include <zstd.h>

#include "base/buffer.h"

enum { PACKERS = 16 };

typedef struct packers {
    struct {
        pthread_mutex_t lock;
        ZSTD_CCtx *context; /* made when it is first needed */
    } slots[PACKERS];
    atomic_uint turn; /* which to wait for when all are busy */
} packers;

void packers_init(packers *self);
void packers_free(packers *self);

/* Replaces what `frame` holds with one zstd frame that has a checksum. */
bool packers_pack(packers *self, buffer *frame, const buffer *bytes);

#endif
