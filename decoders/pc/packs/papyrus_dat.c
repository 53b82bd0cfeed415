/* Papyrus's DAT: a count, the table, and the files. */
#include "shared/directory.h"

enum { HEADER_SIZE = 2, ROW_SIZE = 27, OFFSET_AT = 23, ROW_MARK = 5 };

static const directory_layout layout = {.row_size = ROW_SIZE,
                                        .method = {0, 2},
                                        .stored_size = {2, 4},
                                        .size = {6, 4},
                                        .name = {10, 13},
                                        .offset = {OFFSET_AT, 4}};

static directory open_table(rd_job *job) {
    rd_reader in = rd_input(job);
    uint32_t count = rd_u16le(&in);
    return directory_take(&layout, &in, count, 0);
}

static rd_grade probe(const rd_glimpse *file) {
    if (file->size < HEADER_SIZE + ROW_SIZE) {
        return RD_NO;
    }
    uint32_t table_end = HEADER_SIZE + (uint32_t)rd_le16(file->head) * ROW_SIZE;
    return rd_le32(file->head + HEADER_SIZE + OFFSET_AT) == table_end ? RD_BY_STRUCTURE : RD_NO;
}

static bool confirm(rd_job *job) {
    directory table = open_table(job);
    directory_entry entry;
    while (directory_next(&table, &entry)) {
        if (entry.method != ROW_MARK || entry.size != entry.stored_size) {
            return false;
        }
    }
    return table.index > 0;
}

static void decode(rd_job *job) {
    directory_save(open_table(job));
}

RD_FORMAT(packs_papyrus_dat_format, .id = "papyrus-dat", .flags = RD_HAS_MEMBERS,
          .description = "Papyrus archive (DAT: IndyCar Racing II)",
          .recognition = "rows of a 5 and the same size twice, and a first file that follows them",
          .artifacts = "files/NAME, info.json", .probe = probe, .confirm = confirm,
          .decode = decode);
