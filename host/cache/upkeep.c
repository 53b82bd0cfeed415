#include "cache/upkeep.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/name_set.h"

static sqlite3_stmt *select_rows(database *base, const char *sql) {
    sqlite3_stmt *rows = NULL;
    database_check(base, sqlite3_prepare_v2(base->connection, sql, -1, &rows, NULL));
    return rows;
}

static bool finish_rows(database *base, sqlite3_stmt *rows) {
    return rows != NULL && database_check(base, sqlite3_finalize(rows));
}

bool upkeep_stats(database *base, upkeep_report *report) {
    sqlite3_stmt *row = select_rows(base, "SELECT count(*) FROM records");
    report->records = sqlite3_step(row) == SQLITE_ROW ? (uint64_t)sqlite3_column_int64(row, 0) : 0;
    return finish_rows(base, row) && database_totals(base, &report->size, &report->size_limit);
}

/* Whatever else somebody has put in the folder is not ours to delete. */
static int is_frame_name(const struct dirent *file) {
    return strspn(file->d_name, "0123456789abcdef") == sizeof(digest_text) - 1;
}

void upkeep_sweep(database *base) {
    name_set known = {0};
    sqlite3_stmt *rows =
        select_rows(base, "SELECT lower(hex(id)) FROM records WHERE frame IS NULL");
    while (sqlite3_step(rows) == SQLITE_ROW && sqlite3_column_text(rows, 0) != NULL) {
        name_set_add(&known, (const char *)sqlite3_column_text(rows, 0));
    }
    struct dirent **files = NULL;
    int count = finish_rows(base, rows)
                    ? scandirat(base->large_frames, ".", &files, is_frame_name, NULL)
                    : 0;
    for (int i = 0; i < count; i++) {
        if (!name_set_has(&known, files[i]->d_name)) {
            unlinkat(base->large_frames, files[i]->d_name, 0);
        }
        free(files[i]);
    }
    free(files);
    name_set_free(&known);
}

static bool tidy_up(database *base, upkeep_report *report) {
    upkeep_sweep(base);
    return database_execute(base, "PRAGMA incremental_vacuum; PRAGMA wal_checkpoint(TRUNCATE)") &&
           upkeep_stats(base, report);
}

static bool evict_to(database *base, uint64_t size, upkeep_report *report) {
    return database_execute(base, "BEGIN IMMEDIATE") &&
           database_evict(base, size, &report->removed) && database_execute(base, "COMMIT");
}

static bool recover(database *base, upkeep_report *report) {
    report->was_damaged |= base->is_damaged;
    return base->is_damaged && database_reset(base);
}

bool upkeep_prune(database *base, upkeep_report *report) {
    return ((upkeep_stats(base, report) && evict_to(base, report->size_limit, report)) ||
            recover(base, report)) &&
           tidy_up(base, report);
}

bool upkeep_clear(database *base, upkeep_report *report) {
    return ((evict_to(base, 0, report) && upkeep_stats(base, report) && report->records == 0) ||
            database_reset(base)) &&
           tidy_up(base, report);
}

static bool is_database_sound(database *base) {
    sqlite3_stmt *row = select_rows(base, "PRAGMA integrity_check(1)");
    if (sqlite3_step(row) == SQLITE_ROW) {
        base->is_damaged |= sqlite3_stricmp((const char *)sqlite3_column_text(row, 0), "ok") != 0;
    }
    return finish_rows(base, row) && !base->is_damaged;
}

static bool is_record_sound(database *base, const digest *key, const digest *id, rd_span asks) {
    digest expected = record_id(key, asks);
    buffer frame = {0};
    buffer records = {0};
    bool is_sound = digest_equals(id, &expected) && database_frame(base, key, id, &frame) &&
                    record_unpack(&records, (rd_span){frame.data, frame.size}, id);
    buffer_free(&frame);
    buffer_free(&records);
    return is_sound;
}

static bool remove_damaged_records(database *base, upkeep_report *report) {
    enum { ROW, KEY, ID, ASKS };
    sqlite3_stmt *rows = select_rows(base, "SELECT rowid, key, id, asks FROM records");
    bool is_going = true;
    while (is_going && sqlite3_step(rows) == SQLITE_ROW) {
        digest key = {0};
        digest id = {0};
        if (!column_digest(rows, KEY, &key) || !column_digest(rows, ID, &id) ||
            !is_record_sound(base, &key, &id, column_span(rows, ASKS))) {
            is_going = database_delete(base, sqlite3_column_int64(rows, ROW), &id);
            report->removed++;
        }
    }
    return finish_rows(base, rows) && is_going;
}

bool upkeep_verify(database *base, upkeep_report *report) {
    return ((is_database_sound(base) && remove_damaged_records(base, report)) ||
            recover(base, report)) &&
           tidy_up(base, report);
}
