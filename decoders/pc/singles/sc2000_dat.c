/* SimCity 2000's SC2000.DAT: rows of a name and an offset, up to the first entry. */
#include "shared/directory.h"

enum { NAME_SIZE = 12, ROW_SIZE = 16 };

static const directory_layout layout = {.placement = DIRECTORY_UP_TO_NEXT,
                                        .row_size = ROW_SIZE,
                                        .name = {0, NAME_SIZE},
                                        .offset = {NAME_SIZE, 4}};

static rd_grade probe(const rd_glimpse *file) {
    uint32_t table_size = file->head_size >= ROW_SIZE ? rd_le32(file->head + NAME_SIZE) : 0;
    bool fits = table_size > 0 && table_size % ROW_SIZE == 0 && table_size < file->size &&
                rd_name_matches(file->name, "SC2*.DAT");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static directory open_table(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_reader first_offset = rd_at(&in, NAME_SIZE);
    return directory_take(&layout, &in, rd_u32le(&first_offset) / ROW_SIZE, 0);
}

static bool confirm(rd_job *job) {
    return directory_confirm(open_table(job), DIRECTORY_PRINTABLE | DIRECTORY_RISING);
}

static void decode(rd_job *job) {
    directory_save(open_table(job));
}

RD_FORMAT(
    singles_sc2000_dat_format, .id = "sc2000-dat", .flags = RD_HAS_MEMBERS,
    .description = "SimCity 2000 archive",
    .recognition = "a name like SC2000.DAT, and a table of printable names and rising offsets",
    .artifacts = "files/NAME (members), info.json", .probe = probe, .confirm = confirm,
    .decode = decode);
