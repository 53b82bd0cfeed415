/* Electronic Arts' bundles: a signature, a count, offsets, and nameless parts, which may be bundles
 * in turn. */
#include "shared/directory.h"

#define SIGNATURE "wwww"

enum { COUNT_AT = 4, HEADER_SIZE = 8, ROW_SIZE = 4 };

static const directory_layout layout = {
    .placement = DIRECTORY_UP_TO_NEXT, .row_size = ROW_SIZE, .offset = {0, 4}};

static directory open_table(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_seek(&in, COUNT_AT);
    uint32_t count = rd_u32le(&in);
    return directory_take(&layout, &in, count, 0);
}

static rd_grade probe(const rd_glimpse *file) {
    if (!rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) || file->size < HEADER_SIZE + ROW_SIZE) {
        return RD_NO;
    }
    uint64_t table_end = HEADER_SIZE + (uint64_t)rd_le32(file->head + COUNT_AT) * ROW_SIZE;
    return rd_le32(file->head + HEADER_SIZE) == table_end ? RD_BY_MAGIC : RD_NO;
}

static bool confirm(rd_job *job) {
    return directory_confirm(open_table(job), DIRECTORY_RISING);
}

static void decode(rd_job *job) {
    directory_save(open_table(job));
}

RD_FORMAT(
    packs_ea_bundle_format, .id = "ea-bundle", .flags = RD_HAS_MEMBERS,
    .description = "Electronic Arts bundle (The Need for Speed)",
    .recognition = "the signature wwww, and offsets that start after the table and never fall",
    .artifacts = "files/NNN.bin, info.json", .probe = probe, .confirm = confirm, .decode = decode);
