/* East Point Software's EPF: a header, the entries end to end, and then their table. */
#include "shared/codecs/lzw.h"
#include "shared/directory.h"

#define SIGNATURE "EPFS"

enum { WIDEST_CODE = 14, EMPTY_STREAM_SIZE = 2 };

static const lzw_style packing = {.order = MSB_FIRST,
                                  .literal_width = 8,
                                  .most_width = WIDEST_CODE,
                                  .early = 2,
                                  .controls = LZW_AT_TOP,
                                  .keeps_width = true};

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

static void unpack(const directory *table, const directory_entry *entry, rd_reader *stored) {
    if (entry->method == 0) {
        rd_copy(stored, entry->stored_size);
        return;
    }
    lz_window window =
        lz_open(table->data.job, (lz_target){.to = LZ_TO_ARTIFACT, .size = entry->size});
    lzw_unpack(stored, &window, &packing);
    lz_close(&window, stored);
}

static const directory_layout layout = {.placement = DIRECTORY_END_TO_END,
                                        .row_size = 22,
                                        .name = {0, 13},
                                        .method = {13, 1},
                                        .stored_size = {14, 4},
                                        .size = {18, 4},
                                        .unpack = unpack};

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    if (!rd_accept(&in, RD_LITERAL(SIGNATURE))) {
        rd_fail(&in, RD_CORRUPT, "the file does not start with " SIGNATURE);
    }
    uint32_t place = rd_u32le(&in);
    rd_skip(&in, 1);
    uint32_t count = rd_u16le(&in);
    directory table = {&layout, .rows = rd_at(&in, place), .data = in, .base = rd_tell(&in),
                       .count = count};
    directory_entry entry;
    while (directory_next(&table, &entry)) {
        bool is_bare_end_code =
            entry.method != 0 && entry.size == 0 && entry.stored_size <= EMPTY_STREAM_SIZE;
        if (!is_bare_end_code) {
            directory_save_member(&table, &entry);
        }
    }
    directory_save_info(&table);
}

RD_FORMAT(packs_eastpoint_epf_format, .id = "eastpoint-epf", .flags = RD_HAS_MEMBERS,
          .description = "East Point Software archive (The Lion King, Tower Assault, Project X)",
          .recognition = "the signature EPFS", .artifacts = "files/NAME (members), info.json",
          .memory = LZ_MEMORY + LZW_MEMORY(WIDEST_CODE), .probe = probe, .decode = decode);
