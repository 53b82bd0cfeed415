#include "cache/upkeep.h"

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

void upkeep_sweep(database *base) {
    name_set known = {0};
    sqlite3_stmt *rows =
        select_rows(base, "SELECT lower(hex(id)) FROM records WHERE frame IS NULL");
    while (sqlite3_step(rows) == SQLITE_ROW && sqlite3_column_text(rows, 0) != NULL) {
        name_set_add(&known, (const char *)sqlite3_column_text(rows, 0));
    }
    if (finish_rows(base, rows)) {
        frames_remove_all_but(base->home, &known);
    }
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
            (!base->is_full && database_reset(base))) &&
           tidy_up(base, report);
}

static bool is_database_whole(database *base) {
    sqlite3_stmt *row = select_rows(base, "PRAGMA integrity_check(1)");
    if (sqlite3_step(row) == SQLITE_ROW) {
        base->is_damaged |= sqlite3_stricmp((const char *)sqlite3_column_text(row, 0), "ok") != 0;
    }
    return finish_rows(base, row) && !base->is_damaged;
}

static bool pass_over(void *context, rd_span records) {
    (void)context;
    (void)records;
    return true;
}

static bool is_record_whole(database *base, const digest *key, const digest *id, rd_span asks) {
    digest expected = record_id(key, asks);
    buffer frame = {0};
    bool is_whole = digest_equals(id, &expected) &&
                    database_frame(base, key, id, &frame, &(int64_t){0}) &&
                    frames_read(base->home, (rd_span){frame.data, frame.size}, id, pass_over, NULL);
    buffer_free(&frame);
    return is_whole;
}

static bool remove_damaged_records(database *base, upkeep_report *report) {
    enum { ROW, KEY, ID, ASKS };
    sqlite3_stmt *rows = select_rows(base, "SELECT rowid, key, id, asks FROM records");
    bool is_going = true;
    while (is_going && sqlite3_step(rows) == SQLITE_ROW) {
        digest key = {0};
        digest id = {0};
        if (!column_digest(rows, KEY, &key) || !column_digest(rows, ID, &id) ||
            !is_record_whole(base, &key, &id, column_span(rows, ASKS))) {
            is_going = database_delete(base, sqlite3_column_int64(rows, ROW), &id);
            report->removed++;
        }
    }
    return finish_rows(base, rows) && is_going;
}

bool upkeep_verify(database *base, upkeep_report *report) {
    return ((is_database_whole(base) && remove_damaged_records(base, report)) ||
            recover(base, report)) &&
           tidy_up(base, report);
}

bool upkeep_run(database *base, const cache_settings *settings, upkeep_task *task,
                upkeep_report *report, rd_fault *fault) {
    if (database_open(base, settings, &report->was_damaged, fault)) {
        bool is_done = task(base, report) || database_fault(base, fault);
        database_close(base);
        if (is_done) {
            return true;
        }
    }
    if (!base->is_full || (task != upkeep_prune && task != upkeep_clear)) {
        return false;
    }
    *fault = (rd_fault){0};
    report->was_full = true;
    bool is_done = database_open_afresh(base, settings, &report->removed, fault) &&
                   (upkeep_stats(base, report) || database_fault(base, fault));
    database_close(base);
    return is_done;
}
