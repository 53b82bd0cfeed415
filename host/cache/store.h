/* The database as threads share it. Writes are gathered and committed together, so that they are
 * cheap and other processes are seldom locked out. No failure is an error: a read misses, a write
 * is dropped, and a damaged database is emptied. */
#ifndef HOST_CACHE_STORE_H
#define HOST_CACHE_STORE_H

#include <pthread.h>

#include "cache/database.h"

typedef struct store {
    pthread_mutex_t lock; /* it spins, since a look-up is over sooner than a thread wakes */
    database base;
    buffer pending; /* changes */
    size_t pending_bytes;
    double first_pending; /* when the oldest of them came */
    double paused_until;  /* no write is tried before then */
    pthread_t timer;      /* commits a batch that does not fill up */
    pthread_cond_t changed;
    bool has_timer, is_closing;
    rd_fault trouble; /* the first failure to write */
} store;

bool store_open(store *self, const cache_settings *settings, rd_fault *fault);
void store_close(store *self);

/* As database_variants and database_frame. A frame that is found counts as used. */
void store_variants(store *self, const digest *key, buffer *variants);
bool store_frame(store *self, const digest *key, const digest *id, buffer *frame);

/* The most that one frame may take up now. */
uint64_t store_room(store *self);
/* Notes that a frame's file could not be written. Always false. */
bool store_note_errno(store *self);

/* Takes both buffers. */
void store_put(store *self, const digest *key, buffer *asks, buffer *frame);
/* Commits at once, so that a frame has its file and its row together. Takes the asks. */
void store_put_draft(store *self, const digest *key, buffer *asks, const frame_draft *frame);

/* Commits what is pending, and gives the first failure to write so far, if any. */
rd_fault store_flush(store *self);

#endif
