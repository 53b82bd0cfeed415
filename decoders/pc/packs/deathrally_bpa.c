/* Death Rally's BPA: a count, a table of a fixed size, and the files end to end. Names are
 * ciphered, and so are the songs (S3M and XM, all named *.CMF). */
#include "shared/directory.h"
#include "shared/padding.h"

enum { COUNT_SIZE = 4, NAME_SIZE = 13, ROW_SIZE = NAME_SIZE + 4, ROWS = 255 };
enum { HEADER_SIZE = COUNT_SIZE + ROWS * ROW_SIZE };
enum { NAME_KEY = 117, NAME_KEY_STEP = 3, SONG_KEY = 109, SONG_KEY_STEP = 17, SONG_TURNS = 7 };
enum { SONG_PERIOD = SONG_TURNS * 256 /* after which the cipher repeats */ };

static bool read_row(directory *table, directory_entry *entry) {
    uint8_t row[ROW_SIZE];
    rd_bytes(&table->rows, row, sizeof row);
    for (int i = 0; i < NAME_SIZE && row[i] != 0; i++) {
        row[i] = (uint8_t)(row[i] - NAME_KEY + NAME_KEY_STEP * i);
    }
    directory_parse_fields(table->layout, row, entry);
    entry->size = entry->stored_size;
    return true;
}

static void decipher_song(rd_reader *stored) {
    uint8_t piece[SONG_PERIOD];
    while (rd_more(stored)) {
        unsigned size = (unsigned)rd_min(rd_left(stored), sizeof piece);
        rd_bytes(stored, piece, size);
        for (unsigned i = 0; i < size; i++) {
            unsigned turned = (unsigned)piece[i] << i % SONG_TURNS;
            piece[i] = (uint8_t)((turned | turned >> 8) - SONG_KEY - SONG_KEY_STEP * i);
        }
        rd_write(stored->job, piece, size);
    }
}

static void unpack(const directory *table, const directory_entry *entry, rd_reader *stored) {
    (void)table;
    if (rd_name_matches(entry->name, "*.CMF")) {
        decipher_song(stored);
    } else {
        rd_copy(stored, entry->stored_size);
    }
}

static const directory_layout layout = {.placement = DIRECTORY_END_TO_END,
                                        .row_size = ROW_SIZE,
                                        .name = {0, NAME_SIZE},
                                        .stored_size = {NAME_SIZE, 4},
                                        .read_row = read_row,
                                        .unpack = unpack};

static rd_grade probe(const rd_glimpse *file) {
    uint32_t count = file->size > HEADER_SIZE ? rd_le32(file->head) : 0;
    if (count == 0 || count > ROWS) {
        return RD_NO;
    }
    const uint8_t *row = file->head + COUNT_SIZE;
    uint64_t end = HEADER_SIZE;
    for (uint32_t i = 0; i < count; i++, row += ROW_SIZE) {
        end += rd_le32(row + NAME_SIZE);
    }
    size_t unused = (size_t)(ROWS - count) * ROW_SIZE;
    bool is_table = end > HEADER_SIZE && fills_file(file, end) && is_all_padding(row, unused);
    return is_table ? RD_BY_STRUCTURE : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint32_t count = rd_u32le(&in);
    if (count > ROWS) {
        rd_fail(&in, RD_CORRUPT, "it counts %u entries, but has room for %d", count, ROWS);
    }
    directory_save(directory_take(&layout, &in, count, HEADER_SIZE));
}

RD_FORMAT(packs_deathrally_bpa_format, .id = "deathrally-bpa", .flags = RD_HAS_MEMBERS,
          .description = "Death Rally archive (BPA)",
          .recognition = "a table of 255 rows, the unused ones blank, whose sizes fill the file",
          .artifacts = "files/NAME, info.json", .probe = probe, .decode = decode);
