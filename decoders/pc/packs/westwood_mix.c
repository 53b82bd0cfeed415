/* Westwood's MIX: a table sorted by hashes of the names, which are not stored, and then a body. */
#include "shared/directory.h"
#include "shared/names.h"
#include "shared/padding.h"

enum { BODY_SIZE_AT = 2, HEADER_SIZE = 6, ROW_SIZE = 12 };

static bool read_row(directory *table, directory_entry *entry) {
    bool is_read = directory_read_fields(table, entry) != NULL;
    rd_text key = rd_print("%08X.bin", entry->method);
    directory_set_name(entry, key.chars, key.length);
    return is_read;
}

static const directory_layout layout = {.row_size = ROW_SIZE,
                                        .method = {0, 4},
                                        .offset = {4, 4},
                                        .stored_size = {8, 4},
                                        .read_row = read_row};

static directory open_table(rd_job *job, uint32_t *body_size) {
    rd_reader in = rd_input(job);
    uint32_t count = rd_u16le(&in);
    *body_size = rd_u32le(&in);
    return directory_take(&layout, &in, count, rd_tell(&in) + (uint64_t)count * ROW_SIZE);
}

static rd_grade probe(const rd_glimpse *file) {
    if (file->size < HEADER_SIZE + ROW_SIZE || rd_le16(file->head) == 0) {
        return RD_NO;
    }
    uint64_t body = HEADER_SIZE + (uint64_t)rd_le16(file->head) * ROW_SIZE;
    if (fills_file(file, body + rd_le32(file->head + BODY_SIZE_AT))) {
        return RD_BY_STRUCTURE;
    }
    return name_ends_with(file->name, ".MIX") ? RD_BY_NAME : RD_NO;
}

static bool confirm(rd_job *job) {
    uint32_t body_size = 0;
    directory table = open_table(job, &body_size);
    int64_t last_key = INT64_MIN;
    bool has_bytes = false;
    directory_entry entry;
    while (directory_next(&table, &entry)) {
        int32_t key = (int32_t)entry.method;
        if (key <= last_key || entry.offset + entry.stored_size > table.base + body_size) {
            return false;
        }
        last_key = key;
        has_bytes |= entry.stored_size > 0;
    }
    return has_bytes;
}

static void decode(rd_job *job) {
    uint32_t body_size = 0;
    directory table = open_table(job, &body_size);
    rd_extent(job, rd_min(table.base + body_size, job->input->size));
    directory_save(table);
}

RD_FORMAT(packs_westwood_mix_format, .id = "westwood-mix", .flags = RD_HAS_MEMBERS,
          .description = "Westwood archive (MIX: Command & Conquer)",
          .recognition = "rising keys and entries inside the body; the size agrees, or *.MIX",
          .artifacts = "files/KEY.bin, info.json", .probe = probe, .confirm = confirm,
          .decode = decode);
