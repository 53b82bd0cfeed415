#include "cache/database.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/file.h"
#include "base/path.h"

enum { BUSY_MILLISECONDS = 3000, OPEN_TRIES = 50, RETRY_MILLISECONDS = 10 };

/* A crash of the machine may leave it damaged, which only costs misses, so nothing is synced. The
 * index is read at random, and 8 MiB of pages hold that of 100,000 records. */
static const char connection_sql[] =
    "PRAGMA synchronous = OFF; PRAGMA journal_size_limit = 4194304; PRAGMA cache_size = -8192";

/* `cost` is all that the record takes up. A large frame is NULL. It comes
 * last, so that reading the other columns does not touch its pages. */
static const char schema_sql[] =
    "BEGIN IMMEDIATE;"
    "CREATE TABLE IF NOT EXISTS records (key BLOB NOT NULL, id BLOB NOT NULL, asks BLOB NOT NULL,"
    "  used INTEGER NOT NULL, cost INTEGER NOT NULL, frame BLOB, UNIQUE (key, id));"
    "CREATE TABLE IF NOT EXISTS totals (size INTEGER NOT NULL, size_limit INTEGER NOT NULL);"
    "INSERT INTO totals SELECT 0, 2 << 30 WHERE NOT EXISTS (SELECT * FROM totals);"
    "CREATE TRIGGER IF NOT EXISTS added AFTER INSERT ON records"
    "  BEGIN UPDATE totals SET size = size + new.cost; END;"
    "CREATE TRIGGER IF NOT EXISTS removed AFTER DELETE ON records"
    "  BEGIN UPDATE totals SET size = size - old.cost; END;"
    "CREATE TRIGGER IF NOT EXISTS mended AFTER UPDATE OF cost ON records"
    "  BEGIN UPDATE totals SET size = size + new.cost - old.cost; END;"
    "PRAGMA user_version = 1; COMMIT";

/* Setting `used` would rewrite the frame too, so hits are noted apart. Release 1.0 knows nothing of
 * this table, and may leave a row's number to a new record: the later of the two times counts. */
#define USES "TABLE IF NOT EXISTS uses (row INTEGER PRIMARY KEY, time INTEGER NOT NULL)"
#define LAST_USE "max(used, ifnull((SELECT time FROM uses WHERE row = records.rowid), 0))"

static const char *const query_sql[QUERY_COUNT] = {
    [QUERY_VARIANTS] =
        ("SELECT asks FROM records WHERE key = ? ORDER BY " LAST_USE " DESC LIMIT 64"),
    [QUERY_FRAME] = "SELECT frame, rowid FROM records WHERE key = ? AND id = ?",
    [QUERY_INSERT] = ("INSERT INTO records VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (key, id)"
                      "  DO UPDATE SET asks = ?3, used = ?4, cost = ?5, frame = ?6"),
    [QUERY_TOUCH] = "REPLACE INTO uses VALUES (?, ?)",
    [QUERY_DELETE] = "DELETE FROM records WHERE rowid = ?",
    [QUERY_TOTALS] = "SELECT size, size_limit FROM totals",
};

static bool lacks_room(const database *self, int result) {
    if (result != SQLITE_IOERR && result != SQLITE_CANTOPEN) {
        return result == SQLITE_FULL;
    }
    int cause = sqlite3_system_errno(self->connection);
    return cause == ENOSPC || cause == EDQUOT ||
           sqlite3_extended_errcode(self->connection) == SQLITE_IOERR_SHMSIZE;
}

/* Our SQL is fixed, so a plain error means that the schema is no longer what we wrote. */
bool database_check(database *self, int result) {
    self->is_full |= lacks_room(self, result);
    self->is_damaged |= result == SQLITE_CORRUPT || result == SQLITE_NOTADB ||
                        result == SQLITE_ERROR || result == SQLITE_CONSTRAINT;
    return result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE;
}

bool database_execute(database *self, const char *sql) {
    return database_check(self, sqlite3_exec(self->connection, sql, NULL, NULL, NULL));
}

bool database_fault(const database *self, rd_fault *fault) {
    return fault_set(fault, RD_IO, "the cache in %.120s: %s", self->folder,
                     sqlite3_errmsg(self->connection));
}

/* NULL if it cannot be prepared, which SQLite's other functions then refuse. */
static sqlite3_stmt *prepared(database *self, query_id which) {
    if (self->queries[which] == NULL) {
        database_check(self, sqlite3_prepare_v2(self->connection, query_sql[which], -1,
                                                &self->queries[which], NULL));
    }
    return self->queries[which];
}

static bool has_row(database *self, sqlite3_stmt *statement) {
    int result = sqlite3_step(statement);
    return database_check(self, result) && result == SQLITE_ROW;
}

static bool run_to_end(database *self, sqlite3_stmt *statement) {
    bool is_done = database_check(self, sqlite3_step(statement));
    sqlite3_reset(statement);
    return is_done;
}

static void forget_queries(database *self) {
    for (size_t i = 0; i < QUERY_COUNT; i++) {
        sqlite3_finalize(self->queries[i]);
        self->queries[i] = NULL;
    }
}

/* Changing the kind of journal does not wait for another process as other statements do. */
static bool execute_patiently(database *self, const char *sql) {
    for (int tries = 1; !database_execute(self, sql); tries++) {
        if (sqlite3_errcode(self->connection) != SQLITE_BUSY || tries == OPEN_TRIES) {
            return false;
        }
        sqlite3_sleep(RETRY_MILLISECONDS);
    }
    return true;
}

/* The write-ahead log needs shared memory, which different machines do not have. */
static bool choose_journal(database *self, bool is_new) {
    if (place_is_remote(self->home)) {
        return execute_patiently(self, "PRAGMA journal_mode = TRUNCATE");
    }
    return !is_new || execute_patiently(self, "PRAGMA journal_mode = WAL");
}

static bool create_schema(database *self) {
    return execute_patiently(self, "PRAGMA auto_vacuum = INCREMENTAL") &&
           choose_journal(self, true) && execute_patiently(self, "CREATE " USES) &&
           execute_patiently(self, schema_sql);
}

/* A cache of release 1.0 opens even if it is full or read-only. */
static bool adopt_schema(database *self) {
    return choose_journal(self, false) &&
           (database_execute(self, "CREATE " USES) || database_execute(self, "CREATE TEMP " USES));
}

bool database_reset(database *self) {
    forget_queries(self);
    sqlite3_exec(self->connection, "ROLLBACK", NULL, NULL, NULL);
    sqlite3_db_config(self->connection, SQLITE_DBCONFIG_RESET_DATABASE, 1, NULL);
    bool is_empty = database_execute(self, "VACUUM");
    sqlite3_db_config(self->connection, SQLITE_DBCONFIG_RESET_DATABASE, 0, NULL);
    self->is_damaged = false;
    return is_empty && database_execute(self, connection_sql) && create_schema(self);
}

static int keep_number(void *number, int count, char **values, char **names) {
    (void)count;
    (void)names;
    *(long *)number = strtol(values[0], NULL, 10);
    return 0;
}

static bool make_ready(database *self) {
    long version = 0;
    uint64_t size = 0;
    uint64_t size_limit = 0;
    return database_execute(self, connection_sql) &&
           database_check(self, sqlite3_exec(self->connection, "PRAGMA user_version", keep_number,
                                             &version, NULL)) &&
           (version == CACHE_FORMAT ? adopt_schema(self) : create_schema(self)) &&
           database_totals(self, &size, &size_limit);
}

static bool open_folder(database *self, const char *chosen, rd_fault *fault) {
    char path[PATH_MAX];
    *self = (database){.home = -1};
    if (!place_choose(path, chosen)) {
        return fault_set(fault, RD_IO, "the cache has no folder: set HOME, or give --cache-dir");
    }
    self->home = file_make_folders(AT_FDCWD, path, PRIVATE_MODE, 0);
    return (self->home >= 0 && realpath(path, self->folder) != NULL &&
            (mkdirat(self->home, FRAMES_FOLDER, PRIVATE_MODE) == 0 || errno == EEXIST)) ||
           fault_from_errno(fault, "cannot make the cache in %s", path);
}

static void disconnect(database *self) {
    forget_queries(self);
    sqlite3_close(self->connection);
    self->connection = NULL;
}

static bool connect_to_file(database *self) {
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    char path[PATH_MAX];
    disconnect(self);
    self->is_damaged = false;
    return path_join(path, self->folder, DATABASE_NAME) &&
           sqlite3_open_v2(path, &self->connection, flags, NULL) == SQLITE_OK &&
           sqlite3_busy_timeout(self->connection, BUSY_MILLISECONDS) == SQLITE_OK;
}

static bool set_size_limit(database *self, uint64_t size_limit) {
    char sql[RD_TEXT_MAX];
    snprintf(sql, sizeof sql, "UPDATE totals SET size_limit = %" PRIu64, size_limit);
    return size_limit == 0 || database_execute(self, sql);
}

bool database_open(database *self, const cache_settings *settings, bool *was_damaged,
                   rd_fault *fault) {
    bool is_open = open_folder(self, settings->folder, fault);
    if (is_open) {
        self->had_drafts =
            frames_sweep_drafts(self->home); /* first, as they may have filled the disk */
        is_open = connect_to_file(self) && make_ready(self);
        *was_damaged = self->is_damaged;
        is_open = ((is_open || (self->is_damaged && database_reset(self))) &&
                   set_size_limit(self, settings->size_limit)) ||
                  database_fault(self, fault);
    }
    if (!is_open) {
        database_close(self);
    }
    return is_open;
}

static bool take_stock(database *self, const char *first_sql, long *count, uint64_t *size_limit) {
    uint64_t size = 0;
    return connect_to_file(self) && database_execute(self, first_sql) &&
           database_totals(self, &size, size_limit) &&
           sqlite3_exec(self->connection, "SELECT count(*) FROM records", keep_number, count,
                        NULL) == SQLITE_OK;
}

bool database_open_afresh(database *self, const cache_settings *settings, uint64_t *deleted,
                          rd_fault *fault) {
    cache_settings kept = {.folder = settings->folder};
    long count = 0;
    bool was_damaged = false;
    bool has_folder = open_folder(self, settings->folder, fault);
    if (has_folder) {
        /* Alone, SQLite can read without making its file of shared memory. */
        if (!take_stock(self, "", &count, &kept.size_limit)) {
            take_stock(self, "PRAGMA locking_mode = EXCLUSIVE", &count, &kept.size_limit);
        }
        disconnect(self);
        place_wipe(self->home, self->folder);
    }
    database_close(self);
    *deleted = (uint64_t)count;
    kept.size_limit = settings->size_limit != 0 ? settings->size_limit : kept.size_limit;
    return has_folder && database_open(self, &kept, &was_damaged, fault);
}

void database_follow(database *self) {
    int has_moved = 0;
    if (self->connection != NULL) {
        sqlite3_file_control(self->connection, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    }
    if (has_moved != 0 && connect_to_file(self)) {
        make_ready(self);
    }
}

void database_close(database *self) {
    disconnect(self);
    file_close(&self->home);
}

rd_span column_span(sqlite3_stmt *row, int column) {
    const uint8_t *data = sqlite3_column_blob(row, column);
    return (rd_span){data, (size_t)sqlite3_column_bytes(row, column)};
}

bool column_digest(sqlite3_stmt *row, int column, digest *value) {
    rd_span bytes = column_span(row, column);
    if (bytes.size == sizeof *value) {
        memcpy(value, bytes.data, sizeof *value);
    }
    return bytes.size == sizeof *value;
}

static sqlite3_stmt *about(database *self, query_id which, const digest *key, const digest *id) {
    sqlite3_stmt *statement = prepared(self, which);
    sqlite3_bind_blob(statement, 1, key, sizeof *key, SQLITE_STATIC);
    if (id != NULL) {
        sqlite3_bind_blob(statement, 2, id, sizeof *id, SQLITE_STATIC);
    }
    return statement;
}

void database_variants(database *self, const digest *key, buffer *variants) {
    sqlite3_stmt *rows = about(self, QUERY_VARIANTS, key, NULL);
    while (has_row(self, rows)) {
        rd_span asks = column_span(rows, 0);
        uint32_t size = (uint32_t)asks.size;
        if (size <= 2 * RECORD_ASKS_MAX && buffer_reserve(variants, sizeof size + size)) {
            buffer_append(variants, &size, sizeof size);
            buffer_append(variants, asks.data, size);
        }
    }
    sqlite3_reset(rows);
}

bool database_frame(database *self, const digest *key, const digest *id, buffer *frame,
                    int64_t *number) {
    sqlite3_stmt *row = about(self, QUERY_FRAME, key, id);
    bool is_found = has_row(self, row);
    rd_span stored = is_found ? column_span(row, 0) : (rd_span){0};
    is_found = is_found && buffer_append(frame, stored.data, stored.size);
    *number = is_found ? sqlite3_column_int64(row, 1) : 0;
    sqlite3_reset(row);
    return is_found;
}

bool database_insert(database *self, const digest *key, rd_span asks, const uint8_t *frame,
                     uint64_t frame_size, int64_t now) {
    enum { ROW_COST = 192 }; /* its other columns, and its place in the index */
    digest id = record_id(key, asks);
    sqlite3_stmt *insert = about(self, QUERY_INSERT, key, &id);
    sqlite3_bind_blob(insert, 3, asks.size > 0 ? (const void *)asks.data : "", (int)asks.size,
                      SQLITE_STATIC);
    sqlite3_bind_int64(insert, 4, now);
    sqlite3_bind_int64(insert, 5, (int64_t)(frame_size + asks.size + ROW_COST));
    sqlite3_bind_blob(insert, 6, frame, frame != NULL ? (int)frame_size : 0, SQLITE_STATIC);
    return run_to_end(self, insert);
}

bool database_touch(database *self, int64_t row, int64_t now) {
    sqlite3_stmt *update = prepared(self, QUERY_TOUCH);
    sqlite3_bind_int64(update, 1, row);
    sqlite3_bind_int64(update, 2, now);
    return run_to_end(self, update);
}

bool database_delete(database *self, int64_t row, const digest *id) {
    sqlite3_stmt *deletion = prepared(self, QUERY_DELETE);
    sqlite3_bind_int64(deletion, 1, row);
    frames_remove(self->home, id);
    return run_to_end(self, deletion);
}

bool database_totals(database *self, uint64_t *size, uint64_t *size_limit) {
    sqlite3_stmt *row = prepared(self, QUERY_TOTALS);
    int result = sqlite3_step(row);
    bool is_read = database_check(self, result == SQLITE_DONE ? SQLITE_CORRUPT : result);
    *size = is_read ? (uint64_t)sqlite3_column_int64(row, 0) : 0;
    *size_limit = is_read ? (uint64_t)sqlite3_column_int64(row, 1) : 0;
    sqlite3_reset(row);
    return is_read;
}

bool database_evict(database *self, uint64_t size, uint64_t *deleted) {
    static const char beyond_sql[] =
        "SELECT number, id FROM (SELECT rowid AS number, id,"
        "  total(cost) OVER (ORDER BY " LAST_USE " DESC, rowid) AS kept FROM records)"
        "  WHERE kept > ? ORDER BY number";
    static const char tidy_sql[] =
        "DELETE FROM uses WHERE row NOT IN (SELECT rowid FROM records);"
        "UPDATE totals SET size = (SELECT CAST(total(cost) AS INTEGER) FROM records);"
        "PRAGMA incremental_vacuum";
    sqlite3_stmt *rows = NULL;
    bool is_going =
        database_check(self, sqlite3_prepare_v2(self->connection, beyond_sql, -1, &rows, NULL));
    sqlite3_bind_int64(rows, 1, (int64_t)size);
    while (is_going && has_row(self, rows)) {
        digest id = {0};
        column_digest(rows, 1, &id);
        is_going = database_delete(self, sqlite3_column_int64(rows, 0), &id);
        ++*deleted;
    }
    return database_check(self, sqlite3_finalize(rows)) && is_going &&
           database_execute(self, tidy_sql);
}
