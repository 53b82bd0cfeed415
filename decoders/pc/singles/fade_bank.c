/* Fade to Black's banks of sounds and songs: 1,024 pairs of offsets, to a name and to a file. The
 * pair behind the last file says where the names and the files end. */
#include "shared/directory.h"

enum { ROW_SIZE = 8, ROWS = 1024, TABLE_SIZE = ROWS * ROW_SIZE, LONGEST_NAME = 32 };

static bool read_row(directory *table, directory_entry *entry) {
    uint32_t name_at = rd_u32le(&table->rows);
    entry->offset = rd_u32le(&table->rows);
    rd_reader ahead = table->rows;
    uint32_t name_end = rd_u32le(&ahead);
    uint32_t end = rd_u32le(&ahead);
    if (name_end == 0) {
        return false;
    }
    if (name_end - name_at > LONGEST_NAME || end < entry->offset) {
        return rd_fail(&table->rows, RD_CORRUPT, "entry %u has wrong offsets", entry->index);
    }
    entry->stored_size = end - entry->offset;
    rd_reader name = rd_at(&table->data, name_at);
    return rd_bytes(&name, entry->name, name_end - name_at);
}

static const directory_layout layout = {.read_row = read_row};

static directory open_table(rd_job *job) {
    rd_reader file = rd_input(job);
    return (directory){&layout, .rows = file, .data = file, .count = ROWS - 1};
}

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->head_size > TABLE_SIZE && rd_le32(file->head) == TABLE_SIZE &&
                rd_le32(file->head + sizeof(uint32_t)) > TABLE_SIZE;
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static bool confirm(rd_job *job) {
    return directory_confirm(open_table(job), DIRECTORY_PRINTABLE);
}

/* The members of DIGICMP.SND have the header of a plain WAV, and would come out as noise. */
static void decode(rd_job *job) {
    if (rd_name_matches(rd_name(job), "*CMP.SND")) {
        rd_reader in = rd_input(job);
        rd_fail(&in, RD_UNSUPPORTED, "the full game's packed sounds are not decoded");
        return;
    }
    directory_save(open_table(job));
}

RD_FORMAT(singles_fade_bank_format, .id = "fade-bank", .flags = RD_HAS_MEMBERS,
          .description = "Fade to Black sounds and songs (SND, SNG)",
          .recognition = "8 KiB of rising offsets, and behind them the names that they point to",
          .artifacts = "files/NAME (members), info.json", .probe = probe, .confirm = confirm,
          .decode = decode);
