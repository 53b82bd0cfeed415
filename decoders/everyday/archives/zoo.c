/* ZOO: a header, and a chain of entries that ends with one that is no file. */
#include "checked_stream.h"
#include "shared/archive.h"
#include "shared/codecs/crc.h"
#include "shared/codecs/lzw.h"
#include "static_huffman.h"

#define TAG "\xDC\xA7\xC4\xFD"

/* The header. It has a comment only if it is long enough. */
enum { TAG_AT = 20, FIRST_AT = 24, ARCHIVE_COMMENT_AT = 35, COMMENT_FIELDS_SIZE = 6 };

/* An entry. One of LONG_TYPE goes on with a CRC of itself and with further fields. */
enum { TYPE_AT = 4, METHOD_AT, NEXT_AT, DATA_AT = 10, CRC_AT = 18, SIZE_AT = 20 };
enum { PACKED_SIZE_AT = 24, DELETED_AT = 30, COMMENT_AT = 32, NAME_AT = 38, SHORT_SIZE = 51 };
enum { LONG_TYPE = 2, FURTHER_SIZE_AT = 51, OWN_CRC_AT = 54, LONG_SIZE = 56 };

enum { LZW_WIDTH = 13 };

typedef struct zoo_entry {
    uint8_t fields[LONG_SIZE];
    bool is_damaged;
    size_t path_size;
    uint8_t path[2 * UINT8_MAX + 1];
} zoo_entry;

static void unpack_lzw(rd_reader *in, lz_window *window) {
    static const lzw_style style = {.order = LSB_FIRST,
                                    .literal_width = 8,
                                    .most_width = LZW_WIDTH,
                                    .controls = LZW_CLEAR_AND_END};
    lzw_unpack(in, window, &style);
}

static void unpack_huffman(rd_reader *in, lz_window *window) {
    archives_unpack_static_huffman(in, window, STATIC_HUFFMAN_NEAR);
}

static void add_to_path(zoo_entry *entry, const uint8_t *field, size_t width) {
    size_t length = rd_length_within(field, width);
    memcpy(entry->path + entry->path_size, field, length);
    entry->path_size += length;
}

/* The further fields start with the sizes of a long name and of a folder, and then those two. */
static void set_path(zoo_entry *entry, rd_span further) {
    size_t name_size = further.size >= 2 ? further.data[0] : 0;
    size_t folder_size = further.size >= 2 ? further.data[1] : 0;
    if (2 + name_size + folder_size > further.size) {
        name_size = folder_size = 0;
    }
    if (folder_size > 0) {
        add_to_path(entry, further.data + 2 + name_size, folder_size);
        entry->path[entry->path_size++] = '/';
    }
    if (name_size > 0) {
        add_to_path(entry, further.data + 2, name_size);
    } else {
        add_to_path(entry, entry->fields + NAME_AT, SHORT_SIZE - NAME_AT);
    }
}

static rd_span read_further_fields(rd_reader *in, zoo_entry *entry) {
    rd_bytes(in, entry->fields + SHORT_SIZE, OWN_CRC_AT - SHORT_SIZE);
    uint16_t stated = rd_u16le(in);
    size_t size = rd_le16(entry->fields + FURTHER_SIZE_AT);
    const uint8_t *bytes = rd_borrow(in, size);
    if (bytes == NULL) {
        return (rd_span){0};
    }
    entry->is_damaged = crc16_add(crc16_add(0, entry->fields, LONG_SIZE), bytes, size) != stated;
    return (rd_span){bytes, size};
}

static bool read_entry(rd_reader *in, zoo_entry *entry) {
    *entry = (zoo_entry){0};
    if (!rd_bytes(in, entry->fields, SHORT_SIZE) || memcmp(entry->fields, RD_LITERAL(TAG)) != 0) {
        return rd_fail(in, RD_CORRUPT, "no header is where the next entry should start");
    }
    bool is_long = entry->fields[TYPE_AT] == LONG_TYPE;
    set_path(entry, is_long ? read_further_fields(in, entry) : (rd_span){0});
    return rd_ok(in);
}

static void deliver(const rd_reader *file, const zoo_entry *entry, uint32_t index) {
    static checked_codec *const codecs[] = {archives_copy_stored, unpack_lzw, unpack_huffman};
    const uint8_t *fields = entry->fields;
    checked_stream stream = {.offset = rd_le32(fields + DATA_AT),
                             .packed_size = rd_le32(fields + PACKED_SIZE_AT),
                             .size = rd_le32(fields + SIZE_AT),
                             .checksum = LZ_CRC16,
                             .crc = rd_le16(fields + CRC_AT)};
    rd_member member = {
        .index = index, .name = entry->path, .name_size = entry->path_size, .size = stream.size};
    if (!rd_open_member(file->job, member)) {
        return;
    }
    rd_fault fault;
    rd_reader attempt = rd_attempt(file, &fault);
    if (fields[METHOD_AT] < RD_COUNT(codecs)) {
        archives_unpack_checked(&attempt, &stream, codecs[fields[METHOD_AT]]);
    } else {
        rd_fail(&attempt, RD_UNSUPPORTED, "it is packed with ZOO's method %u", fields[METHOD_AT]);
    }
    rd_close_member(&attempt);
}

/* Comments are added later, and so may lie behind the last entry. */
static void count_comment(const rd_reader *in, const uint8_t *fields) {
    uint64_t end = (uint64_t)rd_le32(fields) + rd_le16(fields + 4);
    if (end <= rd_size(in)) {
        rd_extent(in->job, end);
    }
}

static void enter_chain(rd_reader *in) {
    uint8_t header[ARCHIVE_COMMENT_AT + COMMENT_FIELDS_SIZE];
    rd_bytes(in, header, sizeof header);
    uint32_t first = rd_le32(header + FIRST_AT);
    if (first >= sizeof header) {
        count_comment(in, header + ARCHIVE_COMMENT_AT);
    }
    rd_seek(in, first);
}

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, TAG_AT, RD_LITERAL(TAG)) ? RD_BY_MAGIC : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    enter_chain(&in);
    zoo_entry entry;
    for (uint32_t index = 0; read_entry(&in, &entry); index++) {
        uint32_t next = rd_le32(entry.fields + NEXT_AT);
        if (entry.is_damaged) {
            rd_damage(&in, RD_CORRUPT, "the header of entry %u has a wrong CRC", index);
        }
        if (next == 0) {
            break;
        }
        if (entry.fields[DELETED_AT] == 0) {
            deliver(&in, &entry, index);
        }
        count_comment(&in, entry.fields + COMMENT_AT);
        if (next < rd_tell(&in)) {
            rd_fail(&in, RD_CORRUPT, "the chain of entries goes backwards");
        }
        rd_seek(&in, next);
    }
    rd_extent(job, rd_ok(&in) ? rd_tell(&in) : rd_size(&in));
}

RD_FORMAT(archives_zoo_format, .id = "zoo", .flags = RD_HAS_MEMBERS | RD_ARCHIVE,
          .description = "ZOO archive", .recognition = "the tag DC A7 C4 FD at offset 20",
          .artifacts = ARCHIVE_ARTIFACTS, .memory = LZ_MEMORY + LZW_MEMORY(LZW_WIDTH),
          .probe = probe, .decode = decode);
