/* Z's PAC: files in LZSS, and at the end their table, their count and a signature. */
#include "shared/codecs/lzss.h"
#include "shared/directory.h"
#include "shared/padding.h"

#define SIGNATURE "JMP2"

enum { SIGNATURE_SIZE = 4, FOOTER_SIZE = 8, ROW_SIZE = 24 };

static void unpack(const directory *table, const directory_entry *entry, rd_reader *stored) {
    const lzss_style style = {.flag_order = MSB_FIRST,
                              .word = LZSS_PLACE_ABOVE,
                              .place_bits = 12,
                              .least_length = 2,
                              .start = 1,
                              .history = LZ_ZEROS};
    lz_window window =
        lz_open(table->data.job, (lz_target){.to = LZ_TO_ARTIFACT, .size = entry->size});
    lzss_unpack(stored, &window, &style);
    lz_close(&window, stored);
}

static const directory_layout layout = {.placement = DIRECTORY_UP_TO_NEXT,
                                        .row_size = ROW_SIZE,
                                        .name = {0, 16},
                                        .offset = {16, 4},
                                        .size = {20, 4},
                                        .unpack = unpack};

static directory open_table(rd_job *job) {
    rd_reader file = rd_input(job);
    uint64_t footer_at = unpadded_size(&file) - FOOTER_SIZE;
    rd_reader footer = rd_at(&file, footer_at);
    uint32_t count = rd_u32le(&footer);
    if (!rd_accept(&footer, RD_LITERAL(SIGNATURE))) {
        rd_fail(&footer, RD_CORRUPT, "the file does not end with " SIGNATURE);
    }
    uint64_t table_at = footer_at - (uint64_t)count * ROW_SIZE;
    return (directory){&layout, .rows = rd_at(&file, table_at), .data = file, .end = table_at,
                       .count = count};
}

static rd_grade probe(const rd_glimpse *file) {
    size_t end = file->tail_size;
    while (end > 0 && is_padding(file->tail[end - 1])) {
        end--;
    }
    bool fits = end >= FOOTER_SIZE + ROW_SIZE &&
                memcmp(file->tail + end - SIGNATURE_SIZE, RD_LITERAL(SIGNATURE)) == 0;
    return fits ? RD_BY_MAGIC : RD_NO;
}

static bool confirm(rd_job *job) {
    return directory_confirm(open_table(job), DIRECTORY_FITS | DIRECTORY_PRINTABLE);
}

static void decode(rd_job *job) {
    directory_save(open_table(job));
    rd_extent(job, job->input->size);
}

RD_FORMAT(singles_z_pac_format, .id = "z-pac", .flags = RD_HAS_MEMBERS,
          .description = "The Bitmap Brothers' Z archive (PAC)",
          .recognition = "a table and JMP2 at its end",
          .artifacts = "files/NAME (members), info.json", .memory = LZ_MEMORY, .probe = probe,
          .confirm = confirm, .decode = decode);
