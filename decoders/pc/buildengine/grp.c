/* Build's group file: a table of names and sizes, and then the files end to end. */
#include "shared/directory.h"

#define SIGNATURE "KenSilverman"

static const directory_layout layout = {.placement = DIRECTORY_END_TO_END,
                                        .row_size = 16,
                                        .name = {0, 12},
                                        .stored_size = {12, 4},
                                        .member_flags = RD_NO_FOLDERS};

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    if (!rd_accept(&in, RD_LITERAL(SIGNATURE))) {
        rd_fail(&in, RD_CORRUPT, "the file does not start with " SIGNATURE);
    }
    uint32_t count = rd_u32le(&in);
    uint64_t table_end = rd_tell(&in) + (uint64_t)count * layout.row_size;
    directory_save(directory_take(&layout, &in, count, table_end));
}

RD_FORMAT(buildengine_grp_format, .id = "build-grp", .flags = RD_HAS_MEMBERS,
          .description = "Build engine group file (Duke Nukem 3D, Shadow Warrior)",
          .recognition = "the signature " SIGNATURE, .artifacts = "files/NAME, info.json",
          .probe = probe, .decode = decode);
