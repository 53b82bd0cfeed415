/* MUZAX.LZS, the AdLib songs: a table of offsets, instrument counts and sizes, then LZS blocks. */
#include "skyroads/lzs.h"

enum { ENTRY_SIZE = 6, UNUSED_OFFSET = 0 };

/* The first song follows the table, so its offset is the table's size. */
static bool is_table_size(size_t size) {
    return size > 0 && size % ENTRY_SIZE == 0;
}

static rd_grade probe(const rd_glimpse *file) {
    bool has_table = file->head_size >= ENTRY_SIZE && is_table_size(rd_le16(file->head));
    return has_table && rd_name_matches(file->name, "MUZAX.LZS") ? RD_BY_NAME : RD_NO;
}

/* True if a song was written. */
static bool decode_entry(const rd_reader *file, rd_reader *table, rd_node instrument_counts) {
    rd_reader entry = *table;
    unsigned number = (unsigned)(rd_tell(table) / ENTRY_SIZE);
    unsigned offset = rd_u16le(table);
    unsigned instrument_count = rd_u16le(table);
    unsigned size = rd_u16le(table);
    if (offset == UNUSED_OFFSET) {
        return false;
    }
    if (offset < rd_size(table)) {
        return rd_fail(&entry, RD_CORRUPT, "song %u starts inside the table of songs", number);
    }
    rd_reader in = skyroads_open_entry(file, offset, *table);
    if (!skyroads_save_block(&in, size, number)) {
        return false;
    }
    rd_extent(in.job, in.position);
    rd_put_number(instrument_counts, NULL, instrument_count);
    return true;
}

static void decode(rd_job *job) {
    rd_reader file = rd_input(job);
    rd_reader first = file;
    unsigned table_size = rd_u16le(&first);
    if (!is_table_size(table_size)) {
        rd_fail(&file, RD_CORRUPT, "the table of songs cannot have %u bytes", table_size);
        return;
    }
    rd_reader table = rd_slice(&file, 0, table_size);
    rd_node info = rd_facts(job);
    rd_node instrument_counts = rd_put_list(info, "instrument_counts");
    unsigned count = 0;
    while (rd_more(&table)) {
        count += decode_entry(&file, &table, instrument_counts);
    }
    if (count > 0) {
        rd_save_facts(info, "info.json");
    }
}

RD_FORMAT(skyroads_muzax_format, .id = "skyroads-muzax",
          .description = "SkyRoads AdLib songs, unpacked", .recognition = "the name MUZAX.LZS",
          .artifacts = "blocks/NNN.bin, info.json", .memory = LZS_MEMORY_16BIT, .probe = probe,
          .decode = decode);
