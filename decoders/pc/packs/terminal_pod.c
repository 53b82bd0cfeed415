/* Terminal Reality's POD: a count, a comment, the table, and the files. */
#include "shared/directory.h"

enum { COMMENT_SIZE = 80, HEADER_SIZE = 4 + COMMENT_SIZE, ROW_SIZE = 40, OFFSET_AT = 36 };

static const directory_layout layout = {
    .row_size = ROW_SIZE, .name = {0, 32}, .stored_size = {32, 4}, .offset = {OFFSET_AT, 4}};

static directory open_table(rd_job *job) {
    rd_reader in = rd_input(job);
    uint32_t count = rd_u32le(&in);
    rd_skip(&in, COMMENT_SIZE);
    return directory_take(&layout, &in, count, 0);
}

static rd_grade probe(const rd_glimpse *file) {
    if (file->size < HEADER_SIZE + ROW_SIZE) {
        return RD_NO;
    }
    uint64_t table_end = HEADER_SIZE + (uint64_t)rd_le32(file->head) * ROW_SIZE;
    return rd_le32(file->head + HEADER_SIZE + OFFSET_AT) == table_end ? RD_BY_STRUCTURE : RD_NO;
}

static bool confirm(rd_job *job) {
    return directory_confirm(open_table(job), DIRECTORY_PRINTABLE);
}

static void decode(rd_job *job) {
    directory_save(open_table(job));
}

RD_FORMAT(packs_terminal_pod_format, .id = "terminal-pod", .flags = RD_HAS_MEMBERS,
          .description = "Terminal Reality archive (POD: Terminal Velocity)",
          .recognition = "printable names, and a first file that follows the table",
          .artifacts = "files/NAME, info.json", .probe = probe, .confirm = confirm,
          .decode = decode);
