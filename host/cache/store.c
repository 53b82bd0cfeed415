#include "cache/store.h"

#include "base/clock.h"
#include "base/fault.h"
#include "base/thread.h"
#include "cache/upkeep.h"

enum { BATCH_CHANGES = 512, BATCH_BYTES = 2 << 20, PAUSE_SECONDS = 30 };

/* How much finished work a `kill -9` can lose. */
static const double batch_seconds = 0.1;

typedef struct change {
    digest key, id;
    int64_t time;
    size_t frame_size; /* 0: the record has only been used */
    buffer asks, frame;
} change;

bool store_open(store *self, const cache_settings *settings, rd_fault *fault) {
    *self = (store){.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    bool was_damaged = false;
    bool is_open = database_open(&self->base, settings, &was_damaged, fault);
    if (is_open && was_damaged) {
        upkeep_sweep(&self->base);
    }
    return is_open;
}

static bool apply(database *base, const change *next) {
    if (next->frame_size == 0) {
        return database_touch(base, &next->key, &next->id, next->time);
    }
    return database_insert(base, &next->key, (rd_span){next->asks.data, next->asks.size},
                           (rd_span){next->frame.data, next->frame_size}, next->time);
}

/* It evicts a tenth more than it must, so that this is rare. */
static bool keep_to_limit(database *base) {
    uint64_t size = 0;
    uint64_t limit = 0;
    uint64_t deleted = 0;
    return database_totals(base, &size, &limit) &&
           (size <= limit || database_evict(base, limit - limit / 10, &deleted));
}

static void note_failure(store *self) {
    self->paused_until = clock_seconds() + PAUSE_SECONDS;
    database_fault(&self->base, &self->trouble);
}

static void commit(store *self, const change *changes, size_t count) {
    database *base = &self->base;
    if (base->is_damaged && database_reset(base)) {
        upkeep_sweep(base);
    }
    bool is_sound = database_execute(base, "BEGIN IMMEDIATE");
    for (size_t i = 0; i < count && is_sound; i++) {
        is_sound = apply(base, &changes[i]);
    }
    if (!is_sound || !keep_to_limit(base) || !database_execute(base, "COMMIT")) {
        if (!base->is_damaged) {
            note_failure(self);
        }
        sqlite3_exec(base->connection, "ROLLBACK", NULL, NULL, NULL);
    }
}

static void flush(store *self) {
    change *changes = (change *)(void *)self->pending.data;
    size_t count = self->pending.size / sizeof *changes;
    if (count > 0) {
        commit(self, changes, count);
    }
    if (self->base.is_damaged) {
        commit(self, changes, count); /* which empties it first */
    }
    for (size_t i = 0; i < count; i++) {
        buffer_free(&changes[i].asks);
        buffer_free(&changes[i].frame);
    }
    self->pending.size = 0;
    self->pending_bytes = 0;
}

rd_fault store_flush(store *self) {
    pthread_mutex_lock(&self->lock);
    flush(self);
    rd_fault trouble = self->trouble;
    pthread_mutex_unlock(&self->lock);
    return trouble;
}

static void *commit_in_time(void *context) {
    store *self = context;
    pthread_mutex_lock(&self->lock);
    while (!self->is_closing) {
        double due = self->first_pending + batch_seconds;
        if (self->pending.size == 0) {
            pthread_cond_wait(&self->changed, &self->lock);
        } else if (clock_seconds() < due) {
            struct timespec until = clock_moment(due);
            pthread_cond_clockwait(&self->changed, &self->lock, CLOCK_MONOTONIC, &until);
        } else {
            flush(self);
        }
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static void start_batch(store *self, double now) {
    self->first_pending = now;
    self->has_timer = self->has_timer || thread_start(&self->timer, commit_in_time, self);
    pthread_cond_signal(&self->changed);
}

void store_close(store *self) {
    pthread_mutex_lock(&self->lock);
    self->is_closing = true;
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
    if (self->has_timer) {
        pthread_join(self->timer, NULL);
    }
    flush(self);
    buffer_free(&self->pending);
    database_close(&self->base);
    pthread_mutex_destroy(&self->lock);
}

void store_variants(store *self, const digest *key, buffer *variants) {
    pthread_mutex_lock(&self->lock);
    database_variants(&self->base, key, variants);
    pthread_mutex_unlock(&self->lock);
}

bool store_frame(store *self, const digest *key, const digest *id, buffer *frame) {
    pthread_mutex_lock(&self->lock);
    bool is_found = database_frame(&self->base, key, id, frame);
    pthread_mutex_unlock(&self->lock);
    return is_found;
}

static int64_t microseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void enqueue(store *self, change *next) {
    double now = clock_seconds();
    next->time = microseconds_now();
    pthread_mutex_lock(&self->lock);
    if (self->pending.size == 0) {
        start_batch(self, now);
    }
    if (now >= self->paused_until && buffer_append(&self->pending, next, sizeof *next)) {
        self->pending_bytes += next->frame.capacity + next->asks.capacity;
    } else {
        buffer_free(&next->asks);
        buffer_free(&next->frame);
    }
    if (self->pending.size >= BATCH_CHANGES * sizeof *next || self->pending_bytes >= BATCH_BYTES) {
        flush(self);
    }
    pthread_mutex_unlock(&self->lock);
}

static bool save_large(store *self, change *next) {
    pthread_mutex_lock(&self->lock);
    bool is_paused = clock_seconds() < self->paused_until;
    pthread_mutex_unlock(&self->lock);
    bool is_saved =
        !is_paused &&
        database_save_large(&self->base, &next->id, (rd_span){next->frame.data, next->frame_size});
    buffer_free(&next->frame);
    return is_saved;
}

void store_put(store *self, const digest *key, buffer *asks, buffer *frame) {
    change next = {.key = *key,
                   .id = record_id(key, (rd_span){asks->data, asks->size}),
                   .frame_size = frame->size,
                   .asks = *asks,
                   .frame = *frame};
    *asks = *frame = (buffer){0};
    if (!database_is_large(next.frame_size) || save_large(self, &next)) {
        enqueue(self, &next);
    } else {
        buffer_free(&next.asks);
    }
}

void store_touch(store *self, const digest *key, const digest *id) {
    enqueue(self, &(change){.key = *key, .id = *id});
}
