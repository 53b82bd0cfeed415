/* Bullfrog's banks of sounds. Syndicate keeps the table in X.TAB and the sounds in X.DAT. Theme
 * Hospital has one file: the WAVs, the table, a header, and the place of that header. */
#include "shared/directory.h"
#include "shared/names.h"

enum { ROW_SIZE = 32, SIZE_AT = 26 /* row 0 has only this: the size of all the sounds */ };
enum { TRAILER_SIZE = 238, TABLE_PLACE_AT = 50, TABLE_SIZE_AT = 58, POINTER_SIZE = 4 };

static const directory_layout layout = {
    .row_size = ROW_SIZE, .name = {0, 18}, .offset = {18, 4}, .stored_size = {SIZE_AT, 4}};

static bool is_one_file(rd_reader in) {
    return rd_accept(&in, RD_LITERAL("RIFF"));
}

/* The table, with its row 0. */
static rd_reader find_rows(rd_reader in) {
    if (!is_one_file(in) || !rd_need(&in, TRAILER_SIZE)) {
        return in;
    }
    rd_reader header = rd_from(&in, rd_size(&in) - TRAILER_SIZE);
    rd_reader place = rd_at(&header, TABLE_PLACE_AT);
    rd_reader size = rd_at(&header, TABLE_SIZE_AT);
    rd_seek(&in, rd_u32le(&place));
    return rd_take(&in, rd_u32le(&size));
}

static directory open_table(rd_reader rows, rd_reader data) {
    rd_skip(&rows, ROW_SIZE);
    return (directory){&layout, .rows = rows, .data = data, .is_uncounted = true};
}

/* The one file starts as a WAV does, and so needs the highest grade. */
static rd_grade probe(const rd_glimpse *file) {
    if (rd_head_has(file, 0, RD_LITERAL("RIFF")) && file->size > TRAILER_SIZE) {
        uint32_t header = rd_le32(file->tail + file->tail_size - POINTER_SIZE);
        return header == file->size - TRAILER_SIZE ? RD_BY_MAGIC : RD_NO;
    }
    return name_ends_with(file->name, ".TAB") ? RD_BY_STRUCTURE : RD_NO;
}

static bool confirm(rd_job *job) {
    static const uint8_t blank[SIZE_AT] = {0};
    rd_reader rows = find_rows(rd_input(job));
    directory table = open_table(rows, rows);
    if (!rd_accept(&rows, blank, sizeof blank)) {
        return false;
    }
    uint32_t total = rd_u32le(&rows);
    directory_entry entry;
    while (directory_next(&table, &entry)) {
        bool is_bad_start = entry.index == 0 && (entry.offset != 0 || entry.stored_size == 0);
        if (is_bad_start || entry.offset + entry.stored_size > total) {
            return false;
        }
    }
    return table.index > 0;
}

/* A TAB has no count, so a cut shows in rows that stop short of the size in row 0. */
static void report_lost_rows(rd_reader rows) {
    enum { ALIGNMENT = 16 };
    rd_fault ignored;
    directory table = open_table(rd_attempt(&rows, &ignored), rows);
    uint64_t listed = 0;
    for (directory_entry entry; directory_next(&table, &entry);) {
        listed = rd_max(listed, entry.offset + entry.stored_size);
    }
    rd_seek(&rows, SIZE_AT);
    uint32_t total = rd_u32le(&rows);
    if (listed + ALIGNMENT <= total) {
        rd_reader end = rd_at(&rows, rd_size(&rows));
        rd_damage(&end, RD_TRUNCATED, "the table ends after %llu of its %u bytes of sounds",
                  (unsigned long long)listed, total);
    }
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_reader sounds = in;
    rd_text name = name_with_extension(job, "DAT");
    if (is_one_file(in)) {
        rd_extent(job, rd_size(&in));
    } else if (!rd_find(job, &sounds, (rd_search){.name = name.chars, .flags = RD_BESIDE})) {
        rd_missing(job, name.chars, "all artifacts");
        rd_fail(&in, RD_MISSING_COMPANION, "its sounds are in %s, which is not beside it",
                name.chars);
    }
    if (rd_report(&sounds)) {
        directory_save(open_table(find_rows(in), sounds));
    }
    if (!is_one_file(in)) {
        report_lost_rows(in);
    }
}

RD_FORMAT(packs_bullfrog_sounds_format, .id = "bullfrog-sounds", .flags = RD_HAS_MEMBERS,
          .description = "Bullfrog sound bank (Syndicate's TAB with its DAT, Theme Hospital's DAT)",
          .recognition = "*.TAB, or WAVs with a trailer; a table whose first row covers the others",
          .artifacts = "files/NAME, info.json", .probe = probe, .confirm = confirm,
          .decode = decode);
