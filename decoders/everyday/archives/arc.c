/* SEA's ARC and NoGate's PAK: each file behind its header, and a mark at the end. */
#include "arc_methods.h"
#include "shared/archive.h"
#include "shared/text.h"

#define END_MARK "\x1A\0"
#define PAK_RECORD_MARK "\xFE"

enum { MARK = 0x1A, METHOD_AT = 1, NAME_AT, NAME_SIZE = 13, PACKED_SIZE_AT = 15, CRC_AT = 23 };
enum { SHORT_HEADER_SIZE = 25 /* all but the oldest method go on with the size */ };

static size_t name_size(const uint8_t *header) {
    return rd_length_within(header + NAME_AT, NAME_SIZE);
}

static bool is_header(const uint8_t *header) {
    return header[0] == MARK && header[METHOD_AT] >= ARC_OLD_STORED &&
           header[METHOD_AT] <= ARC_LAST_METHOD && header[NAME_AT] >= ' ' &&
           name_size(header) < NAME_SIZE;
}

static bool read_header(rd_reader *in, uint8_t *header, checked_stream *stream) {
    if (!rd_bytes(in, header, SHORT_HEADER_SIZE) || !is_header(header)) {
        return false;
    }
    *stream = (checked_stream){.packed_size = rd_le32(header + PACKED_SIZE_AT),
                               .checksum = LZ_CRC16,
                               .crc = rd_le16(header + CRC_AT)};
    stream->size = header[METHOD_AT] == ARC_OLD_STORED ? stream->packed_size : rd_u32le(in);
    stream->offset = rd_tell(in);
    return rd_ok(in);
}

/* Whether a header is here, whose data is followed by another mark. */
static bool is_at_entry(const rd_reader *file) {
    rd_fault fault;
    rd_reader in = rd_attempt(file, &fault);
    uint8_t header[SHORT_HEADER_SIZE];
    checked_stream stream;
    return read_header(&in, header, &stream) && rd_skip(&in, stream.packed_size) &&
           rd_u8(&in) == MARK;
}

/* Goes from a damaged header to the next entry, or to the end. */
static void find_next_entry(rd_reader *in) {
    rd_skip(in, 1);
    while (rd_more(in) && !(rd_window(in, 1).data[0] == MARK && is_at_entry(in))) {
        rd_consume(in, 1);
    }
}

static void deliver(const rd_reader *file, const uint8_t *header, const checked_stream *stream,
                    uint32_t index) {
    rd_member member = {.index = index,
                        .encoding = RD_CP437,
                        .name = header + NAME_AT,
                        .name_size = name_size(header),
                        .size = stream->size};
    if (!rd_open_member(file->job, member)) {
        return;
    }
    rd_fault fault;
    rd_reader attempt = rd_attempt(file, &fault);
    checked_codec *codec = archives_arc_codec(header[METHOD_AT]);
    if (codec == NULL) {
        rd_fail(&attempt, RD_UNSUPPORTED, "it is packed with ARC's method %u", header[METHOD_AT]);
    } else {
        archives_unpack_checked(&attempt, stream, stream->size > 0 ? codec : archives_copy_stored);
    }
    rd_close_member(&attempt);
}

/* PAK adds records of a type, a file's number and a block, up to one of type 0. */
static uint64_t end_of_records(const rd_reader *file) {
    rd_fault fault;
    rd_reader in = rd_attempt(file, &fault);
    while (rd_accept(&in, RD_LITERAL(PAK_RECORD_MARK)) && rd_u8(&in) != 0) {
        rd_skip(&in, 2);
        rd_skip(&in, rd_u32le(&in));
    }
    return rd_tell(&in);
}

static rd_grade probe(const rd_glimpse *file) {
    return file->head_size >= SHORT_HEADER_SIZE && is_header(file->head) ? RD_BY_STRUCTURE : RD_NO;
}

/* The extension speaks for an archive that is cut within its first entry. */
static bool confirm(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_reader start = in;
    const uint8_t *header = rd_borrow(&start, SHORT_HEADER_SIZE);
    bool is_plain = header != NULL && is_all_printable(header + NAME_AT, name_size(header));
    return rd_name_matches(rd_name(job), "*.ARC") || (is_plain && is_at_entry(&in));
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    for (uint32_t index = 0; rd_ok(&in) && !rd_accept(&in, RD_LITERAL(END_MARK)); index++) {
        rd_reader start = in;
        uint8_t header[SHORT_HEADER_SIZE];
        checked_stream stream;
        if (read_header(&in, header, &stream)) {
            deliver(&in, header, &stream, index);
            rd_skip(&in, stream.packed_size);
        } else if (rd_ok(&in)) {
            in = start;
            rd_damage(&in, RD_CORRUPT, "no header is where entry %u should start", index);
            find_next_entry(&in);
        }
    }
    rd_extent(job, rd_ok(&in) ? end_of_records(&in) : rd_size(&in));
}

RD_FORMAT(archives_arc_format, .id = "arc", .flags = RD_HAS_MEMBERS | RD_ARCHIVE,
          .description = "ARC or PAK archive",
          .recognition = "1A, a method and a name, and 1A again behind that entry",
          .artifacts = ARCHIVE_ARTIFACTS, .memory = ARC_MEMORY, .probe = probe, .confirm = confirm,
          .decode = decode);
