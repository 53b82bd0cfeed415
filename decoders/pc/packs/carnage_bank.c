/* Alien Carnage's banks: each entry is a Turbo Pascal record and a PKWARE DCL stream. */
#include "shared/codecs/dcl.h"
#include "shared/directory.h"

#define SIGNATURE "\4-ID-"

enum { NAME_LENGTH_AT = 5, NAME_AT = 6, LONGEST_NAME = 12, EMPTY_STREAM_SIZE = 4 };

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

static bool read_row(directory *table, directory_entry *entry) {
    rd_reader start = table->rows;
    const uint8_t *row = directory_read_fields(table, entry);
    if (row == NULL || memcmp(row, RD_LITERAL(SIGNATURE)) != 0) {
        return rd_fail(&start, RD_CORRUPT, "entry %u does not start with -ID-", entry->index);
    }
    directory_set_name(entry, row + NAME_AT, (size_t)rd_min(row[NAME_LENGTH_AT], LONGEST_NAME));
    return true;
}

static void unpack(const directory *table, const directory_entry *entry, rd_reader *stored) {
    lz_window window =
        lz_open(table->data.job, (lz_target){.to = LZ_TO_ARTIFACT, .size = entry->size});
    dcl_unpack(stored, &window);
    lz_close(&window, stored);
}

static const directory_layout layout = {.placement = DIRECTORY_AFTER_ROW,
                                        .row_size = 26,
                                        .stored_size = {18, 4},
                                        .size = {22, 4},
                                        .empty_size = EMPTY_STREAM_SIZE,
                                        .read_row = read_row,
                                        .unpack = unpack};

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    directory_save((directory){&layout, .rows = in, .data = in, .is_uncounted = true});
}

RD_FORMAT(packs_carnage_bank_format, .id = "carnage-bank", .flags = RD_HAS_MEMBERS,
          .description = "Alien Carnage (Halloween Harry) archive",
          .recognition = "the byte 4 and -ID-", .artifacts = "files/NAME (members), info.json",
          .memory = LZ_MEMORY, .probe = probe, .decode = decode);
