/* PC-Install's archive, Apogee's early .SHR: a count, and each file as a header and a DCL stream.
 */
#include "shared/archive.h"
#include "shared/codecs/dcl.h"

#define LEAD "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x74\0"
#define MARK "\x74\0"

enum { COUNT_AT = 16, MARK_AT = 18, HEADER_SIZE = 58 };
enum { NAME_SIZE = 128, PACKED_SIZE_AT = 136, ENTRY_HEADER_SIZE = 168 };

/* No size or checksum is stored, so a stream that ends early is the one sign of damage. */
static void unpack(rd_reader *packed) {
    if (rd_size(packed) == 0) {
        return;
    }
    lz_window window = lz_open(packed->job, (lz_target){.to = LZ_TO_ARTIFACT, .size = LZ_ANY_SIZE});
    dcl_unpack(packed, &window);
    if (lz_close(&window, packed) && rd_left(packed) > 0) {
        rd_fail(packed, RD_CORRUPT, "the packed data ends before its stated size");
    }
}

static void read_entry(rd_reader *in, uint32_t index) {
    uint8_t header[ENTRY_HEADER_SIZE];
    rd_bytes(in, header, sizeof header);
    uint32_t packed_size = rd_le32(header + PACKED_SIZE_AT);
    rd_member member = {.index = index,
                        .encoding = RD_CP437,
                        .name = header,
                        .name_size = rd_length_within(header, NAME_SIZE)};
    if (rd_ok(in) && rd_open_member(in->job, member)) {
        rd_fault fault;
        rd_reader attempt = rd_attempt(in, &fault);
        rd_reader packed = rd_take(&attempt, packed_size);
        unpack(&packed);
        rd_close_member(&attempt);
    }
    rd_skip(in, packed_size);
}

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->size >= HEADER_SIZE && rd_head_has(file, 0, RD_LITERAL(LEAD)) &&
                rd_head_has(file, MARK_AT, RD_LITERAL(MARK)) && rd_le16(file->head + COUNT_AT) > 0;
    return fits ? RD_BY_MAGIC : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_seek(&in, COUNT_AT);
    uint32_t count = rd_u16le(&in);
    rd_seek(&in, HEADER_SIZE);
    for (uint32_t i = 0; i < count && rd_ok(&in); i++) {
        read_entry(&in, i);
    }
    rd_extent(job, rd_ok(&in) ? rd_tell(&in) : rd_size(&in));
}

RD_FORMAT(archives_pc_install_format, .id = "pc-install", .flags = RD_HAS_MEMBERS | RD_ARCHIVE,
          .description = "PC-Install archive (Apogee's early .SHR)",
          .recognition = "14 zeros, and a count between two words of 0x74",
          .artifacts = ARCHIVE_ARTIFACTS, .memory = LZ_MEMORY, .probe = probe, .decode = decode);
