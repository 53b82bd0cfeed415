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
    uint64_t frame_size; /* 0: a record has only been used */
    int64_t row;         /* of that record */
    buffer asks, frame;
    const frame_draft *file; /* instead of the frame */
} change;

bool store_open(store *self, const cache_settings *settings, rd_fault *fault) {
    *self =
        (store){.lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP, .changed = PTHREAD_COND_INITIALIZER};
    bool was_damaged = false;
    bool is_open = database_open(&self->base, settings, &was_damaged, fault);
    if (is_open && (self->base.had_drafts || was_damaged)) {
        upkeep_sweep(&self->base);
    }
    return is_open;
}

static bool apply(database *base, const change *next) {
    if (next->frame_size == 0) {
        return database_touch(base, next->row, next->time);
    }
    if (next->file != NULL && !frame_draft_publish(next->file, base->home, &next->id)) {
        return true; /* only this record is lost */
    }
    return database_insert(base, &next->key, (rd_span){next->asks.data, next->asks.size},
                           next->frame.data, next->frame_size, next->time);
}

/* It evicts a tenth more than it must, so that this is rare. */
static bool keep_to_limit(database *base) {
    uint64_t size = 0;
    uint64_t limit = 0;
    uint64_t deleted = 0;
    if (!database_totals(base, &size, &limit)) {
        return false;
    }
    if (size > limit) {
        upkeep_sweep(base);
    }
    return size <= limit || database_evict(base, limit - limit / 10, &deleted);
}

static void note_failure(store *self) {
    self->paused_until = clock_seconds() + PAUSE_SECONDS;
    database_fault(&self->base, &self->trouble);
}

static void take_back_files(const database *base, const change *changes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (changes[i].file != NULL) {
            frames_remove(base->home, &changes[i].id);
        }
    }
}

static void commit(store *self, const change *changes, size_t count) {
    database *base = &self->base;
    database_follow(base);
    if (base->is_damaged && database_reset(base)) {
        upkeep_sweep(base);
    }
    bool is_going = database_execute(base, "BEGIN IMMEDIATE");
    for (size_t i = 0; i < count && is_going; i++) {
        is_going = apply(base, &changes[i]);
    }
    if (!is_going || !keep_to_limit(base) || !database_execute(base, "COMMIT")) {
        if (!base->is_damaged) {
            note_failure(self);
        }
        take_back_files(base, changes, count);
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

static int64_t microseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void add_change(store *self, change *next) {
    double now = clock_seconds();
    next->time = microseconds_now();
    if (self->pending.size == 0) {
        start_batch(self, now);
    }
    if (now >= self->paused_until && buffer_append(&self->pending, next, sizeof *next)) {
        self->pending_bytes += next->frame.capacity + next->asks.capacity;
    } else {
        buffer_free(&next->asks);
        buffer_free(&next->frame);
    }
    if (next->file != NULL || self->pending.size >= BATCH_CHANGES * sizeof *next ||
        self->pending_bytes >= BATCH_BYTES) {
        flush(self);
    }
}

static void enqueue(store *self, change *next) {
    pthread_mutex_lock(&self->lock);
    add_change(self, next);
    pthread_mutex_unlock(&self->lock);
}

bool store_frame(store *self, const digest *key, const digest *id, buffer *frame) {
    int64_t row = 0;
    pthread_mutex_lock(&self->lock);
    bool is_found = database_frame(&self->base, key, id, frame, &row);
    if (is_found) {
        add_change(self, &(change){.row = row});
    }
    pthread_mutex_unlock(&self->lock);
    return is_found;
}

/* One result may push out half of the others. */
uint64_t store_room(store *self) {
    uint64_t size = 0;
    uint64_t limit = 0;
    pthread_mutex_lock(&self->lock);
    if (clock_seconds() >= self->paused_until) {
        database_follow(&self->base);
        database_totals(&self->base, &size, &limit);
    }
    pthread_mutex_unlock(&self->lock);
    return limit / 2;
}

bool store_note_errno(store *self) {
    rd_fault cause = {0};
    fault_from_errno(&cause, "the cache in %.120s", self->base.folder);
    pthread_mutex_lock(&self->lock);
    fault_set(&self->trouble, cause.kind, "%s", cause.message);
    pthread_mutex_unlock(&self->lock);
    return false;
}

static change new_record(const digest *key, buffer *asks, uint64_t frame_size) {
    change next = {.key = *key,
                   .id = record_id(key, (rd_span){asks->data, asks->size}),
                   .frame_size = frame_size,
                   .asks = *asks};
    *asks = (buffer){0};
    return next;
}

void store_put(store *self, const digest *key, buffer *asks, buffer *frame) {
    change next = new_record(key, asks, frame->size);
    next.frame = *frame;
    *frame = (buffer){0};
    enqueue(self, &next);
}

void store_put_draft(store *self, const digest *key, buffer *asks, const frame_draft *frame) {
    change next = new_record(key, asks, frame->size);
    next.file = frame;
    enqueue(self, &next);
}
