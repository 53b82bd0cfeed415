/* The cache's folder: an SQLite database, and a file for each frame too large to keep in it.
 * Any number of processes may share it. For one thread at a time. */
#ifndef HOST_CACHE_DATABASE_H
#define HOST_CACHE_DATABASE_H

#include <limits.h>
#include <sqlite3.h>

#include "cache/frames.h"
#include "cache/place.h"

enum { CACHE_FORMAT = 1 };

typedef struct cache_settings {
    const char *folder;  /* NULL: retrodec in $XDG_CACHE_HOME, or else in ~/.cache */
    uint64_t size_limit; /* 0: the one that it was last given, or the default */
} cache_settings;

typedef enum query_id {
    QUERY_VARIANTS,
    QUERY_FRAME,
    QUERY_INSERT,
    QUERY_TOUCH,
    QUERY_DELETE,
    QUERY_TOTALS,
    QUERY_COUNT
} query_id;

typedef struct database {
    char folder[PATH_MAX];
    int home; /* the folder */
    sqlite3 *connection;
    sqlite3_stmt *queries[QUERY_COUNT];
    bool is_damaged; /* SQLite has said so */
    bool had_drafts; /* of a killed run, when it was opened */
    bool is_full;    /* its file system had no room */
} database;

/* A database that is damaged beyond opening is emptied, and `was_damaged` set. */
bool database_open(database *self, const cache_settings *settings, bool *was_damaged,
                   rd_fault *fault);
void database_close(database *self);

/* As database_open, but first deletes everything, which needs no room. The size limit is kept,
 * and the records that there were are counted. */
bool database_open_afresh(database *self, const cache_settings *settings, uint64_t *deleted,
                          rd_fault *fault);

/* Connects anew if another process has done that meanwhile. */
void database_follow(database *self);

/* Empties it, whatever state it is in, but for the files of large frames. */
bool database_reset(database *self);

/* Notes damage, and says whether an SQLite result is a success. */
bool database_check(database *self, int result);
bool database_execute(database *self, const char *sql);
/* Describes the last failure. Always false. */
bool database_fault(const database *self, rd_fault *fault);

/* Appends a uint32_t size and the asks of each record with this key, the last used first. */
void database_variants(database *self, const digest *key, buffer *variants);
/* Reads a frame into an empty buffer, which stays empty if the frame has a file, and gives its
 * row's number. */
bool database_frame(database *self, const digest *key, const digest *id, buffer *frame,
                    int64_t *number);

/* A frame that has a file is given by its size alone. */
bool database_insert(database *self, const digest *key, rd_span asks, const uint8_t *frame,
                     uint64_t frame_size, int64_t now);
bool database_touch(database *self, int64_t row, int64_t now);
bool database_delete(database *self, int64_t row, const digest *id);

/* False, and zeros, if they cannot be read. */
bool database_totals(database *self, uint64_t *size, uint64_t *size_limit);

/* Deletes the records that were used longest ago, until the rest fit in `size` bytes. */
bool database_evict(database *self, uint64_t size, uint64_t *deleted);

/* False if the column holds something else. */
bool column_digest(sqlite3_stmt *row, int column, digest *value);
rd_span column_span(sqlite3_stmt *row, int column);

#endif
