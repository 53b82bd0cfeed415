/* Lamborghini's ARCBIN.DAT: a table of sizes and names, and then the files, most packed by DIET. */
#include "shared/directory.h"

enum { HEADER_SIZE = 2, SIZE_FIELD = 4, LONGEST_NAME = 12 };

/* A size of 0 ends the table. */
static bool read_row(directory *table, directory_entry *entry) {
    entry->stored_size = rd_u32le(&table->rows);
    if (entry->stored_size == 0) {
        return false;
    }
    for (size_t i = 0; i <= LONGEST_NAME; i++) {
        entry->name[i] = (char)rd_u8(&table->rows);
        if (entry->name[i] == '\0') {
            return rd_ok(&table->rows);
        }
    }
    return rd_fail(&table->rows, RD_CORRUPT, "the name of entry %u has no end", entry->index);
}

static const directory_layout layout = {.placement = DIRECTORY_END_TO_END, .read_row = read_row};

static directory open_table(rd_job *job) {
    rd_reader file = rd_input(job);
    rd_reader in = file;
    uint16_t end = rd_u16le(&in);
    return (directory){&layout, .rows = rd_take(&in, rd_max(end, HEADER_SIZE) - HEADER_SIZE),
                       .data = file, .base = end, .count = end / SIZE_FIELD};
}

static rd_grade probe(const rd_glimpse *file) {
    return rd_name_matches(file->name, "ARC*.DAT") ? RD_BY_STRUCTURE : RD_NO;
}

static bool confirm(rd_job *job) {
    directory table = open_table(job);
    bool has_names = directory_confirm(table, DIRECTORY_PRINTABLE);
    directory_pass_all(&table);
    return has_names && rd_left(&table.rows) == 0;
}

static void decode(rd_job *job) {
    directory_save(open_table(job));
}

RD_FORMAT(singles_lamborghini_arc_format, .id = "lamborghini-arc", .flags = RD_HAS_MEMBERS,
          .description = "Lamborghini American Challenge archive (ARCBIN.DAT)",
          .recognition = "the name ARC*.DAT, and sizes and names that just fill their table",
          .artifacts = "files/NAME (members), info.json", .probe = probe, .confirm = confirm,
          .decode = decode);
