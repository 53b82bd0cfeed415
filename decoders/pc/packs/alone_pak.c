/* Alone in the Dark's PAK: a zero, and offsets up to the first of them or another zero. Each leads
 * to a block to skip, a header, a name to skip and the bytes. */
#include "shared/codecs/implode.h"
#include "shared/codecs/inflate.h"
#include "shared/directory.h"
#include "shared/names.h"

enum { FIELD = 4, HEADER_SIZE = 12, SCRAP_SIZE = 16 };
enum { STORED = 0, IMPLODED = 1, DEFLATED = 4 };

/* An entry's `method` has the method in its low byte, and ZIP's flags in the next. */
static unsigned method_of(const directory_entry *entry) {
    return entry->method & 0xFF;
}

static rd_grade probe(const rd_glimpse *file) {
    if (!rd_head_has(file, 0, RD_LITERAL("\0\0\0\0")) ||
        file->head_size < 2 * FIELD + HEADER_SIZE) {
        return RD_NO;
    }
    uint32_t first = rd_le32(file->head + FIELD);
    bool is_behind_table = first > FIELD && first % FIELD == 0 && first < file->size;
    return is_behind_table && name_ends_with(file->name, ".PAK") ? RD_BY_STRUCTURE : RD_NO;
}

static bool read_row(directory *table, directory_entry *entry) {
    entry->offset = rd_u32le(&table->rows);
    rd_fault fault;
    rd_reader header = rd_attempt(&table->data, &fault);
    rd_seek(&header, entry->offset);
    entry->offset += rd_max(rd_u32le(&header), FIELD);
    rd_seek(&header, entry->offset);
    entry->stored_size = rd_u32le(&header);
    entry->size = rd_u32le(&header);
    entry->method = rd_u16le(&header);
    if (rd_ok(&header) && rd_left(&header) >= 2) {
        entry->offset += HEADER_SIZE + rd_u16le(&header);
    } else {
        entry->stored_size = HEADER_SIZE; /* which the walk will find to be cut */
    }
    return true;
}

static void unpack(const directory *table, const directory_entry *entry, rd_reader *stored) {
    lz_window window =
        lz_open(table->data.job, (lz_target){.to = LZ_TO_ARTIFACT, .size = entry->size});
    switch (method_of(entry)) {
    case STORED:
        lz_write_from(&window, stored, entry->stored_size);
        break;
    case IMPLODED:
        implode_unpack(stored, &window, entry->method >> 8);
        break;
    case DEFLATED:
        inflate_unpack(stored, &window, INFLATE_DEFLATE);
        break;
    default:
        rd_fail(stored, RD_UNSUPPORTED, "packing method %u is unknown", method_of(entry));
    }
    lz_close(&window, stored);
}

static const directory_layout layout = {.read_row = read_row, .unpack = unpack};

static directory open_table(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_reader rows = rd_at(&in, FIELD);
    rd_reader ahead = rows;
    uint32_t first = rd_u32le(&ahead);
    if (first < 2 * FIELD) {
        rd_fail(&rows, RD_CORRUPT, "the first entry starts inside the table");
    }
    uint32_t count = 1;
    while (rd_tell(&ahead) < first && rd_u32le(&ahead) != 0) {
        count++;
    }
    return (directory){&layout, .rows = rows, .data = in, .count = count};
}

static bool offsets_rise(rd_reader rows, uint32_t count) {
    for (uint32_t last = 0; count > 0 && rd_ok(&rows); count--) {
        uint32_t offset = rd_u32le(&rows);
        if (offset < last) {
            return false;
        }
        last = offset;
    }
    return true;
}

static bool confirm(rd_job *job) {
    directory table = open_table(job);
    directory_entry first;
    if (!offsets_rise(table.rows, table.count) || !directory_next(&table, &first)) {
        return false;
    }
    unsigned method = method_of(&first);
    bool is_packed = (method == IMPLODED || method == DEFLATED) && first.stored_size > 0;
    bool is_stored = method == STORED && first.size == first.stored_size && first.size > 0;
    return (is_packed || is_stored) && first.offset + first.stored_size <= rd_size(&table.data);
}

/* The entries were cut out of ZIP files, and the start of ZIP's next header trails the last. */
static void pass_scrap(rd_reader rest) {
    uint64_t end = rd_tell(&rest) + SCRAP_SIZE;
    if (end <= rd_size(&rest) && rd_accept(&rest, RD_LITERAL("PK"))) {
        rd_extent(rest.job, end);
    }
}

static void decode(rd_job *job) {
    directory table = open_table(job);
    directory_entry entry = {0};
    while (directory_next(&table, &entry)) {
        directory_save_member(&table, &entry);
    }
    directory_save_info(&table);
    pass_scrap(rd_at(&table.data, rd_min(entry.offset + entry.stored_size, rd_size(&table.data))));
}

RD_FORMAT(
    packs_alone_pak_format, .id = "alone-pak", .flags = RD_HAS_MEMBERS,
    .description = "Alone in the Dark archive",
    .recognition = "*.PAK with a zero, offsets that never fall, and a valid header at the first",
    .artifacts = "files/NNN.bin (members), info.json", .memory = LZ_MEMORY, .probe = probe,
    .confirm = confirm, .decode = decode);
