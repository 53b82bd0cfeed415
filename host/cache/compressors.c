#include "cache/compressors.h"

enum { LEVEL = 1 };

void compressors_init(compressors *self) {
    *self = (compressors){0};
    for (size_t i = 0; i < COMPRESSORS; i++) {
        pthread_mutex_init(&self->slots[i].lock, NULL);
    }
}

void compressors_free(compressors *self) {
    for (size_t i = 0; i < COMPRESSORS; i++) {
        ZSTD_freeCCtx(self->slots[i].context);
        pthread_mutex_destroy(&self->slots[i].lock);
    }
}

static size_t lock_a_slot(compressors *self) {
    for (size_t i = 0; i < COMPRESSORS; i++) {
        if (pthread_mutex_trylock(&self->slots[i].lock) == 0) {
            return i;
        }
    }
    size_t chosen = atomic_fetch_add(&self->turn, 1) % COMPRESSORS;
    pthread_mutex_lock(&self->slots[chosen].lock);
    return chosen;
}

static bool pack(ZSTD_CCtx *context, buffer *frame, const buffer *bytes) {
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    size_t size = ZSTD_compress2(context, frame->data, frame->capacity, bytes->data, bytes->size);
    frame->size = ZSTD_isError(size) ? 0 : size;
    return frame->size > 0;
}

bool compressors_pack(compressors *self, buffer *frame, const buffer *bytes) {
    frame->size = 0;
    if (!buffer_reserve(frame, ZSTD_compressBound(bytes->size))) {
        return false;
    }
    size_t slot = lock_a_slot(self);
    ZSTD_CCtx **context = &self->slots[slot].context;
    *context = *context != NULL ? *context : ZSTD_createCCtx();
    bool is_packed = *context != NULL && pack(*context, frame, bytes);
    pthread_mutex_unlock(&self->slots[slot].lock);
    return is_packed;
}
