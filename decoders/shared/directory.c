#include "shared/directory.h"

#include "shared/padding.h"
#include "shared/text.h"

enum { SHOWN_NAME_MAX = 64 };

/* ---- Rows ----------------------------------------------------------------------------------- */

void directory_set_name(directory_entry *entry, const void *field, size_t width) {
    size_t length = trimmed_length(field, (size_t)rd_min(width, DIRECTORY_NAME_MAX));
    memmove(entry->name, field, length);
    entry->name[length] = '\0';
}

bool directory_read_name(directory *table, directory_entry *entry, size_t width) {
    const uint8_t *field = rd_borrow(&table->rows, width);
    if (field != NULL) {
        directory_set_name(entry, field, width);
    }
    return field != NULL;
}

static uint32_t number_in(const uint8_t *row, directory_field field) {
    uint32_t number = 0;
    for (unsigned i = field.width; i > 0; i--) {
        number = number << 8 | row[field.at + i - 1];
    }
    return number;
}

void directory_parse_fields(const directory_layout *layout, const uint8_t *row,
                            directory_entry *entry) {
    directory_set_name(entry, row + layout->name.at, layout->name.width);
    entry->offset = number_in(row, layout->offset);
    entry->stored_size = number_in(row, layout->stored_size);
    entry->size = number_in(row, layout->size);
    entry->method = number_in(row, layout->method);
}

const uint8_t *directory_read_fields(directory *table, directory_entry *entry) {
    const uint8_t *row = rd_borrow(&table->rows, table->layout->row_size);
    if (row != NULL) {
        directory_parse_fields(table->layout, row, entry);
    }
    return row;
}

static bool has_next_row(directory *table) {
    if (table->is_uncounted && table->index == 0) {
        table->padding_start = unpadded_size(&table->rows);
    }
    return rd_ok(&table->rows) &&
           (table->index < table->count || rd_tell(&table->rows) < table->padding_start);
}

static bool next_row(directory *table, directory_entry *entry) {
    if (!has_next_row(table)) {
        return false;
    }
    *entry = (directory_entry){.index = table->index};
    const directory_layout *layout = table->layout;
    bool is_read = layout->read_row != NULL ? layout->read_row(table, entry)
                                            : directory_read_fields(table, entry) != NULL;
    if (!is_read || !rd_ok(&table->rows)) {
        return false;
    }
    entry->offset += table->base;
    table->index++;
    return true;
}

/* ---- Entries -------------------------------------------------------------------------------- */

static uint64_t next_offset(directory ahead, uint64_t offset) {
    directory_entry next;
    while (next_row(&ahead, &next)) {
        if (!next.is_absent) {
            return next.offset;
        }
    }
    return ahead.end != 0 ? ahead.end : rd_max(rd_size(&ahead.data), offset);
}

static void end_at_next(const directory *table, directory_entry *entry) {
    uint64_t end = next_offset(*table, entry->offset);
    entry->runs_backwards = end < entry->offset;
    entry->stored_size = entry->runs_backwards ? 0 : end - entry->offset;
}

static void place(directory *table, directory_entry *entry) {
    switch (table->layout->placement) {
    case DIRECTORY_AT_OFFSET:
        break;
    case DIRECTORY_UP_TO_NEXT:
        end_at_next(table, entry);
        break;
    case DIRECTORY_END_TO_END:
        entry->offset = table->base + table->passed;
        break;
    case DIRECTORY_AFTER_ROW:
        entry->offset = table->rows.position - table->data.start;
        rd_skip(&table->rows, rd_min(entry->stored_size, rd_left(&table->rows)));
        break;
    }
    table->passed += entry->stored_size;
}

bool directory_next(directory *table, directory_entry *entry) {
    if (!next_row(table, entry)) {
        return false;
    }
    if (!entry->is_absent) {
        place(table, entry);
    }
    return rd_ok(&table->rows);
}

void directory_pass_all(directory *table) {
    directory_entry entry;
    while (directory_next(table, &entry)) {
    }
}

static bool fits(const directory *table, const directory_entry *entry) {
    return !entry->runs_backwards && entry->offset + entry->stored_size <= rd_size(&table->data);
}

/* An empty entry's offset means nothing, unless its size was worked out from it. */
bool directory_is_empty(const directory *table, const directory_entry *entry) {
    bool is_size_known = table->layout->placement != DIRECTORY_UP_TO_NEXT || fits(table, entry);
    return entry->is_absent || (is_size_known && entry->stored_size <= table->layout->empty_size);
}

static rd_text describe(const directory_entry *entry) {
    size_t length = rd_length_within(entry->name, SHOWN_NAME_MAX);
    if (length > 0 && is_all_printable((const uint8_t *)entry->name, length)) {
        return rd_print("entry %u (%.*s)", entry->index, (int)length, entry->name);
    }
    return rd_print("entry %u", entry->index);
}

rd_reader directory_bytes(const directory *table, const directory_entry *entry, rd_fault *fault) {
    rd_reader data = rd_attempt(&table->data, fault);
    rd_seek(&data, rd_min(entry->offset, rd_size(&data)));
    if (entry->runs_backwards) {
        rd_fail(&data, RD_CORRUPT, "%s starts after the next one", describe(entry).chars);
    } else if (!fits(table, entry)) {
        uint64_t lacking = entry->offset + entry->stored_size - rd_size(&data);
        rd_fail(&data, RD_TRUNCATED, "%s goes %llu byte%s past the end of the file",
                describe(entry).chars, (unsigned long long)lacking, lacking == 1 ? "" : "s");
    }
    return rd_take(&data, entry->stored_size);
}

static void account_for(const rd_reader *in, uint64_t end) {
    if (in->source == in->job->input) {
        rd_extent(in->job, end);
    }
}

bool directory_accept(directory *table, const directory_entry *entry) {
    if (!entry->is_absent && entry->stored_size > 0 && fits(table, entry)) {
        account_for(&table->data, table->data.start + entry->offset + entry->stored_size);
    }
    if (directory_is_empty(table, entry)) {
        return false;
    }
    rd_fault fault;
    rd_reader stored = directory_bytes(table, entry, &fault);
    bool is_whole = rd_report(&stored);
    table->has_lost_entry |= !is_whole;
    return is_whole;
}

/* ---- Members -------------------------------------------------------------------------------- */

rd_member directory_member(const directory *table, const directory_entry *entry) {
    return (rd_member){.flags = table->layout->member_flags,
                       .index = entry->index,
                       .encoding = RD_CP437,
                       .name = entry->name,
                       .name_size = rd_length(entry->name),
                       .size = table->layout->unpack != NULL ? entry->size : entry->stored_size};
}

static bool write_member(const directory *table, const directory_entry *entry) {
    rd_fault fault;
    rd_reader stored = directory_bytes(table, entry, &fault);
    if (table->layout->unpack != NULL) {
        table->layout->unpack(table, entry, &stored);
    } else {
        rd_copy(&stored, entry->stored_size);
    }
    return rd_close_member(&stored);
}

bool directory_save_member(directory *table, const directory_entry *entry) {
    if (!directory_accept(table, entry)) {
        return false;
    }
    bool is_wanted = rd_open_member(table->data.job, directory_member(table, entry));
    bool is_whole = !is_wanted || write_member(table, entry);
    table->member_count += is_whole;
    table->has_lost_entry |= !is_whole;
    return is_whole;
}

void directory_save_info(const directory *table) {
    account_for(&table->rows, table->rows.position);
    if (table->member_count == 0 && (table->has_lost_entry || !rd_ok(&table->rows))) {
        return;
    }
    rd_node info = rd_facts(table->rows.job);
    rd_put_number(info, "entry_count", (int64_t)rd_max(table->index, table->count));
    rd_put_number(info, "member_count", table->member_count);
    rd_save_facts(info, "info.json");
}

/* ---- The whole table ------------------------------------------------------------------------ */

directory directory_take(const directory_layout *layout, rd_reader *in, uint32_t count,
                         uint64_t base) {
    rd_reader rows = rd_take(in, (uint64_t)count * layout->row_size);
    return (directory){layout, .rows = rows, .data = *in, .base = base, .count = count};
}

void directory_save(directory table) {
    directory_entry entry;
    while (directory_next(&table, &entry)) {
        directory_save_member(&table, &entry);
    }
    directory_save_info(&table);
}

static unsigned rules_kept(const directory *table, const directory_entry *entry,
                           uint64_t last_offset) {
    size_t length = rd_length(entry->name);
    bool is_named = length > 0 && is_all_printable((const uint8_t *)entry->name, length);
    bool is_inside = directory_is_empty(table, entry) || fits(table, entry);
    return (is_inside ? DIRECTORY_FITS : 0U) | (is_named ? DIRECTORY_PRINTABLE : 0U) |
           (entry->offset >= last_offset ? DIRECTORY_RISING : 0U);
}

bool directory_confirm(directory table, unsigned rules) {
    bool has_entry = false;
    uint64_t last_offset = 0;
    directory_entry entry;
    while (directory_next(&table, &entry)) {
        if (entry.is_absent) {
            continue;
        }
        if ((rules & ~rules_kept(&table, &entry, last_offset)) != 0) {
            return false;
        }
        has_entry = true;
        last_offset = entry.offset;
    }
    return has_entry && rd_ok(&table.rows);
}

bool directory_find(directory table, const char *pattern, directory_entry *entry) {
    while (directory_next(&table, entry)) {
        if (!directory_is_empty(&table, entry) && rd_name_matches(entry->name, pattern)) {
            return true;
        }
    }
    return false;
}
