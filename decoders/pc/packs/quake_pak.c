/* Quake's PAK: a signature, the place and size of the table, the files, and the table. */
#include "shared/directory.h"

#define SIGNATURE "PACK"

enum { TABLE_PLACE_AT = 4, TABLE_SIZE_AT = 8, HEADER_SIZE = 12, ROW_SIZE = 64 };

static const directory_layout layout = {
    .row_size = ROW_SIZE, .name = {0, 56}, .offset = {56, 4}, .stored_size = {60, 4}};

static directory open_table(rd_reader in) {
    rd_seek(&in, TABLE_PLACE_AT);
    uint32_t place = rd_u32le(&in);
    uint32_t count = rd_u32le(&in) / ROW_SIZE;
    rd_seek(&in, place);
    return directory_take(&layout, &in, count, 0);
}

static rd_grade probe(const rd_glimpse *file) {
    bool has_header = rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) && file->size >= HEADER_SIZE;
    return has_header && rd_le32(file->head + TABLE_SIZE_AT) % ROW_SIZE == 0 ? RD_BY_MAGIC : RD_NO;
}

/* Git's packs have the same signature, so a file that has lost its table needs the name. */
static bool confirm(rd_job *job) {
    rd_fault fault;
    rd_reader in = rd_input(job);
    return directory_confirm(open_table(rd_attempt(&in, &fault)), DIRECTORY_PRINTABLE) ||
           (fault.kind == RD_TRUNCATED && rd_name_matches(rd_name(job), "*.PAK"));
}

static void decode(rd_job *job) {
    directory_save(open_table(rd_input(job)));
}

RD_FORMAT(packs_quake_pak_format, .id = "quake-pak", .flags = RD_HAS_MEMBERS,
          .description = "Quake archive (PAK)",
          .recognition = "the signature PACK, and a table of whole rows with printable names",
          .artifacts = "files/NAME, info.json", .probe = probe, .confirm = confirm,
          .decode = decode);
