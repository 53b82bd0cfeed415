/* TREKDAT.LZS, the tables of the road renderer: LZS blocks to the end of the file. */
#include "shared/padding.h"
#include "skyroads/lzs.h"

/* Before each block: the memory that the game sets aside for it, then its unpacked size. */
enum { MEMORY_FIELD_SIZE = 2, HEADER_SIZE = 4 };

static rd_grade probe(const rd_glimpse *file) {
    bool has_block = file->head_size >= HEADER_SIZE + LZS_HEADER_SIZE &&
                     skyroads_is_lzs_header(file->head + HEADER_SIZE);
    return has_block && rd_name_matches(file->name, "TREKDAT.LZS") ? RD_BY_NAME : RD_NO;
}

static bool decode_block(rd_reader *in, unsigned number) {
    rd_skip(in, MEMORY_FIELD_SIZE);
    size_t size = rd_u16le(in);
    if (size == 0) {
        return rd_fail(in, RD_CORRUPT, "block %u is empty", number);
    }
    return skyroads_save_block(in, size, number);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    unsigned count = 0;
    do {
        count += decode_block(&in, count);
    } while (rd_ok(&in) && !only_padding_left(&in));
    if (count > 0) {
        rd_node info = rd_facts(job);
        rd_put_number(info, "block_count", count);
        rd_save_facts(info, "info.json");
    }
}

RD_FORMAT(skyroads_trekdat_format, .id = "skyroads-trekdat",
          .description = "SkyRoads road renderer's tables, unpacked",
          .recognition = "the name TREKDAT.LZS", .artifacts = "blocks/NNN.bin, info.json",
          .memory = LZS_MEMORY_16BIT, .probe = probe, .decode = decode);
