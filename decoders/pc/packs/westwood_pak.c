/* Westwood's PAK: rows of an offset and a name. The table ends in one of three ways: with a zero,
 * with an offset that has no name, or with both. */
#include "shared/directory.h"

enum { OFFSET_SIZE = 4, NAME_MAX_SIZE = 64, TABLE_MAX = 0xFFFF, SHORTEST_TABLE = 10 };
enum { ZERO_ENDING = 4, NAMELESS_ENDING = 5, BOTH_ENDINGS = 9 };

static bool read_row(directory *table, directory_entry *entry) {
    rd_reader row = table->rows;
    if (rd_left(&row) <= OFFSET_SIZE) {
        return false;
    }
    entry->offset = rd_u32le(&row);
    rd_span name = rd_window(&row, NAME_MAX_SIZE + 1);
    size_t length = rd_length_within(name.data, (size_t)rd_min(name.size, NAME_MAX_SIZE + 1));
    if (entry->offset == 0 || length == 0) {
        table->end = entry->offset;
        return false;
    }
    if (length > NAME_MAX_SIZE) {
        return rd_fail(&row, RD_CORRUPT, "a name has more than %d characters", NAME_MAX_SIZE);
    }
    table->rows = row;
    return directory_read_name(table, entry, length + 1);
}

static const directory_layout layout = {.placement = DIRECTORY_UP_TO_NEXT, .read_row = read_row};

static directory open_table(rd_job *job) {
    rd_reader in = rd_input(job);
    uint32_t first_offset = rd_u32le(&in);
    return (directory){&layout, .rows = rd_slice(&in, 0, first_offset), .data = in,
                       .is_uncounted = true};
}

static rd_grade probe(const rd_glimpse *file) {
    uint32_t table_size = file->head_size >= SHORTEST_TABLE ? rd_le32(file->head) : 0;
    if (table_size < SHORTEST_TABLE || table_size > rd_min(TABLE_MAX, file->size)) {
        return RD_NO;
    }
    directory_entry first;
    directory_set_name(&first, file->head + OFFSET_SIZE,
                       (size_t)rd_min(table_size - OFFSET_SIZE, NAME_MAX_SIZE));
    return rd_name_matches(first.name, "*.*") ? RD_BY_STRUCTURE : RD_NO;
}

static bool confirm(rd_job *job) {
    directory table = open_table(job);
    if (!directory_confirm(table, DIRECTORY_PRINTABLE | DIRECTORY_RISING)) {
        return false;
    }
    directory_pass_all(&table);
    uint64_t ending = rd_left(&table.rows);
    return ending == ZERO_ENDING || ending == NAMELESS_ENDING || ending == BOTH_ENDINGS;
}

static void decode(rd_job *job) {
    directory_save(open_table(job));
}

RD_FORMAT(packs_westwood_pak_format, .id = "westwood-pak", .flags = RD_HAS_MEMBERS,
          .description = "Westwood archive (PAK: Dune II, Eye of the Beholder)",
          .recognition = "rising offsets and printable names that end where the first file begins",
          .artifacts = "files/NAME, info.json", .probe = probe, .confirm = confirm,
          .decode = decode);
