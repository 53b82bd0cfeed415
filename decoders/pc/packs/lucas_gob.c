/* LucasArts' GOB: a signature, the place of the table, the files, and the table. */
#include "shared/directory.h"

#define SIGNATURE "GOB\n"

static const directory_layout layout = {
    .row_size = 21, .offset = {0, 4}, .stored_size = {4, 4}, .name = {8, 13}};

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_skip(&in, sizeof SIGNATURE - 1);
    rd_seek(&in, rd_u32le(&in));
    uint32_t count = rd_u32le(&in);
    directory_save(directory_take(&layout, &in, count, 0));
}

RD_FORMAT(packs_lucas_gob_format, .id = "lucas-gob", .flags = RD_HAS_MEMBERS,
          .description = "LucasArts archive (GOB: Dark Forces)",
          .recognition = "the signature GOB and a line feed", .artifacts = "files/NAME, info.json",
          .probe = probe, .decode = decode);
