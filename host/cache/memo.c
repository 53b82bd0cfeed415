#include "cache/memo.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { SLOT_BITS = 9 };

/* A file that is written to during the run gets another time, and so another key. */
typedef struct memo_key {
    store_id store;
    uint64_t start, size, stride;
    int64_t seconds, nanoseconds;
} memo_key;

typedef struct slot {
    memo_key key;
    digest value;
} slot;

/* Each file has one slot that it can be in, and takes it from whichever was there. */
struct digest_memo {
    pthread_mutex_t lock;
    slot slots[1 << SLOT_BITS];
};

digest_memo *memo_create(void) {
    digest_memo *self = calloc(1, sizeof *self);
    if (self != NULL) {
        pthread_mutex_init(&self->lock, NULL);
    }
    return self;
}

void memo_destroy(digest_memo *self) {
    if (self != NULL) {
        pthread_mutex_destroy(&self->lock);
        free(self);
    }
}

static slot *slot_for(digest_memo *self, const memo_key *key) {
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = (key->store.number * golden_ratio + key->start) * golden_ratio;
    return &self->slots[hash >> (64 - SLOT_BITS)];
}

bool memo_digest(digest_memo *self, digest *result, const input *bytes,
                 const atomic_bool *cancelled) {
    if (self == NULL || bytes->store.number == 0) {
        return digest_input(result, bytes, cancelled);
    }
    const memo_key key = {bytes->store,  bytes->start,          bytes->size,
                          bytes->stride, bytes->changed.tv_sec, bytes->changed.tv_nsec};
    slot *place = slot_for(self, &key);
    pthread_mutex_lock(&self->lock);
    bool is_known = memcmp(&place->key, &key, sizeof key) == 0;
    *result = place->value;
    pthread_mutex_unlock(&self->lock);
    if (is_known || !digest_input(result, bytes, cancelled)) {
        return is_known;
    }
    pthread_mutex_lock(&self->lock);
    *place = (slot){key, *result};
    pthread_mutex_unlock(&self->lock);
    return true;
}
