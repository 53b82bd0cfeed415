/* Ken's Labyrinth's SONGS.KZP: a count, names and offsets, and KSM songs. */
#include "shared/directory.h"
#include "shared/names.h"

enum { COUNT_SIZE = 2, NAME_SIZE = 8, ROW_SIZE = 12 };

static bool read_row(directory *table, directory_entry *entry) {
    bool is_read = directory_read_fields(table, entry) != NULL;
    rd_text name = rd_print("%s.KSM", entry->name);
    directory_set_name(entry, name.chars, name.length);
    return is_read;
}

static const directory_layout layout = {.placement = DIRECTORY_UP_TO_NEXT,
                                        .row_size = ROW_SIZE,
                                        .name = {0, NAME_SIZE},
                                        .offset = {NAME_SIZE, 4},
                                        .read_row = read_row};

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->head_size > COUNT_SIZE + ROW_SIZE &&
                rd_le32(file->head + COUNT_SIZE + NAME_SIZE) ==
                    COUNT_SIZE + (uint32_t)rd_le16(file->head) * ROW_SIZE &&
                name_ends_with(file->name, ".KZP");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint16_t count = rd_u16le(&in);
    directory_save(directory_take(&layout, &in, count, 0));
}

RD_FORMAT(singles_ken_songs_format, .id = "ken-songs", .flags = RD_HAS_MEMBERS,
          .description = "Ken's Labyrinth songs (SONGS.KZP)",
          .recognition = "the name *.KZP, and a first song that starts where the table ends",
          .artifacts = "files/NAME.KSM (members), info.json", .probe = probe, .decode = decode);
