/* SZDD, the usual FILE.EX_ of Microsoft's setup disks: the name's lost letter, a size, and LZSS. */
#include "ms_compress.h"
#include "packed_file.h"
#include "shared/archive.h"

#define SIGNATURE "SZDD\x88\xF0\x27\x33"

enum { ONLY_METHOD = 'A', RING_START = MS_RING_SIZE - 16 };

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_skip(&in, sizeof SIGNATURE - 1);
    uint8_t method = rd_u8(&in);
    rd_text name = archives_expanded_name(rd_name(job), rd_u8(&in));
    uint32_t size = rd_u32le(&in);
    if (method != ONLY_METHOD) {
        rd_fail(&in, RD_UNSUPPORTED, "it is packed with SZDD's method %u", method);
    }
    if (!rd_ok(&in) || !archives_open_packed_file(job, name.chars, size)) {
        return;
    }
    rd_fault fault;
    rd_reader packed = rd_attempt(&in, &fault);
    lz_window window =
        lz_open(job, (lz_target){.to = LZ_TO_ARTIFACT, .size = size, .may_be_cut = true});
    archives_unpack_ms_lzss(&packed, &window, RING_START);
    lz_close(&window, &packed);
    if (rd_close_member(&packed)) {
        rd_extent(job, rd_tell(&packed));
    }
}

RD_FORMAT(archives_szdd_format, .id = "szdd", .flags = PACKED_FILE_FLAGS,
          .description = "File packed by Microsoft's COMPRESS (SZDD)",
          .recognition = "the signature SZDD 88 F0 27 33", .artifacts = ARCHIVE_ARTIFACTS,
          .memory = LZ_MEMORY, .probe = probe, .decode = decode);
