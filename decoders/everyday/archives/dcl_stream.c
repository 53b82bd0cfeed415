/* A bare stream of PKWARE's Data Compression Library, as TTComp and some games write it. It has no
 * signature, size or checksum, so only unpacking it tells what it is. */
#include "packed_file.h"
#include "shared/archive.h"
#include "shared/codecs/dcl.h"
#include "shared/padding.h"

static uint64_t unpack(rd_reader *in, lz_destination to) {
    lz_window window = lz_open(in->job, (lz_target){.to = to, .size = LZ_ANY_SIZE});
    dcl_unpack(in, &window);
    uint64_t size = lz_size(&window);
    return lz_close(&window, in) ? size : 0;
}

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->head_size > 2 && file->head[0] <= DCL_CODED &&
                file->head[1] >= DCL_LOW_BITS_MIN && file->head[1] <= DCL_LOW_BITS_MAX;
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static bool fills_last_record(const rd_reader *in) {
    return rd_left(in) < DOS_RECORD_SIZE && rd_size(in) % DOS_RECORD_SIZE == 0 &&
           only_padding_left(in);
}

static bool confirm(rd_job *job) {
    rd_reader in = rd_input(job);
    return unpack(&in, LZ_TO_NOWHERE) > 0 && (rd_left(&in) == 0 || fills_last_record(&in));
}

static void decode(rd_job *job) {
    if (!archives_open_packed_file(job, rd_name(job), 0)) {
        return;
    }
    rd_fault fault;
    rd_reader in = rd_input(job);
    rd_reader packed = rd_attempt(&in, &fault);
    unpack(&packed, LZ_TO_ARTIFACT);
    if (rd_close_member(&packed)) {
        rd_extent(job, rd_tell(&packed));
    }
}

RD_FORMAT(archives_dcl_format, .id = "dcl", .flags = PACKED_FILE_FLAGS,
          .description = "File packed with PKWARE's Data Compression Library",
          .recognition = "a stream that unpacks, and ends with the file",
          .artifacts = ARCHIVE_ARTIFACTS, .memory = LZ_MEMORY, .probe = probe, .confirm = confirm,
          .decode = decode);
