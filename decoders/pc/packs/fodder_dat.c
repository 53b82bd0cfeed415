/* The DAT of Cannon Fodder and The Chaos Engine: the table's end, and rows of a counted name, an
 * offset and a stored size. An entry is its size and an LZHUF stream. */
#include "shared/codecs/lzhuf.h"
#include "shared/directory.h"

enum { FIELD = 4, LONGEST_NAME = 12, SHORTEST_ROW = 2 + 2 * FIELD, LAST_TABLE_END = 0xFFFF };

/* The packer does not always write its last bits. */
static const lzhuf_style packing = {.symbols = LZHUF_SYMBOLS, .zero_bytes = 2};

static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size < FIELD + SHORTEST_ROW) {
        return RD_NO;
    }
    uint32_t table_end = rd_le32(file->head);
    size_t length = file->head[FIELD];
    size_t offset_at = FIELD + 1 + length;
    bool has_row = length >= 1 && length <= LONGEST_NAME && offset_at + FIELD <= table_end &&
                   table_end <= rd_min(LAST_TABLE_END, file->head_size);
    return has_row && rd_le32(file->head + offset_at) == table_end ? RD_BY_STRUCTURE : RD_NO;
}

static bool read_row(directory *table, directory_entry *entry) {
    size_t length = rd_u8(&table->rows);
    if (length < 1 || length > LONGEST_NAME) {
        return rd_fail(&table->rows, RD_CORRUPT, "a name's length is not 1 to %d", LONGEST_NAME);
    }
    directory_read_name(table, entry, length);
    entry->offset = rd_u32le(&table->rows);
    entry->stored_size = rd_u32le(&table->rows);
    return true;
}

static void unpack(const directory *table, const directory_entry *entry, rd_reader *stored) {
    (void)entry;
    lz_window window =
        lz_open(table->data.job, (lz_target){.to = LZ_TO_ARTIFACT, .size = rd_u32le(stored)});
    lzhuf_unpack(stored, &window, packing);
    lz_close(&window, stored);
}

static const directory_layout layout = {
    .empty_size = FIELD, .read_row = read_row, .unpack = unpack};

static directory open_table(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_reader rows = rd_slice(&in, 0, rd_u32le(&in));
    return (directory){&layout, .rows = rd_from(&rows, FIELD), .data = in, .is_uncounted = true};
}

static bool confirm(rd_job *job) {
    return directory_confirm(open_table(job), DIRECTORY_PRINTABLE);
}

static void decode(rd_job *job) {
    directory_save(open_table(job));
}

RD_FORMAT(packs_fodder_dat_format, .id = "fodder-dat", .flags = RD_HAS_MEMBERS,
          .description = "Cannon Fodder and The Chaos Engine archive",
          .recognition = "a table of printable names that ends where its first entry starts",
          .artifacts = "files/NAME (members), info.json", .memory = LZ_MEMORY, .probe = probe,
          .confirm = confirm, .decode = decode);
