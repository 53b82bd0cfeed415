/* The archives of Cosmo, Major Stryker and Duke Nukem II: a table of 200 rows, of which the unused
 * ones have no name, and then the files. */
#include "shared/directory.h"
#include "shared/text.h"

enum { NAME_SIZE = 12, ROW_SIZE = 20, ROWS = 200, TABLE_SIZE = ROWS * ROW_SIZE };

static bool read_row(directory *table, directory_entry *entry) {
    return directory_read_fields(table, entry) != NULL && entry->name[0] != '\0';
}

static const directory_layout layout = {.row_size = ROW_SIZE,
                                        .name = {0, NAME_SIZE},
                                        .offset = {NAME_SIZE, 4},
                                        .stored_size = {NAME_SIZE + 4, 4},
                                        .read_row = read_row};

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->size > TABLE_SIZE && rd_le32(file->head + NAME_SIZE) == TABLE_SIZE &&
                is_printable(file->head[0]);
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static directory open_table(rd_job *job) {
    rd_reader in = rd_input(job);
    return directory_take(&layout, &in, ROWS, 0);
}

static bool confirm(rd_job *job) {
    return directory_confirm(open_table(job), DIRECTORY_PRINTABLE | DIRECTORY_RISING);
}

static void decode(rd_job *job) {
    directory_save(open_table(job));
}

RD_FORMAT(packs_apogee_vol_format, .id = "apogee-vol", .flags = RD_HAS_MEMBERS | RD_EXPERIMENTAL,
          .description = "Apogee archive (VOL, STN, CMP: Cosmo, Duke Nukem II)",
          .recognition = "a table of printable names and rising offsets, the first of them 4,000",
          .artifacts = "files/NAME, info.json", .probe = probe, .confirm = confirm,
          .decode = decode);
