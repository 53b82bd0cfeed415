#include "arj_header.h"

#include "shared/codecs/crc.h"
#include "shared/search.h"

enum { FIXED_SIZE_AT, FLAGS_AT = 4, METHOD_AT, TYPE_AT };
enum { PACKED_SIZE_AT = 12, SIZE_AT = 16, CRC_AT = 20, POSITION_AT = 30, CRC_SIZE = 4 };

static void parse(const uint8_t *bytes, size_t size, arj_header *header) {
    size_t fixed_size = (size_t)rd_min(bytes[FIXED_SIZE_AT], size);
    header->flags = bytes[FLAGS_AT];
    header->method = bytes[METHOD_AT];
    header->type = bytes[TYPE_AT];
    header->has_position = fixed_size >= POSITION_AT + 4;
    header->position = header->has_position ? rd_le32(bytes + POSITION_AT) : 0;
    header->stream = (checked_stream){.packed_size = rd_le32(bytes + PACKED_SIZE_AT),
                                      .size = rd_le32(bytes + SIZE_AT),
                                      .checksum = LZ_CRC32,
                                      .crc = rd_le32(bytes + CRC_AT)};
    header->name_size = rd_length_within(bytes + fixed_size, size - fixed_size);
    memcpy(header->name, bytes + fixed_size, header->name_size);
}

bool archives_arj_read_header(rd_reader *in, arj_header *header) {
    bool has_signature = rd_need(in, 4) && rd_accept(in, RD_LITERAL(ARJ_SIGNATURE));
    size_t size = has_signature ? rd_u16le(in) : 0;
    if (size < ARJ_HEADER_MIN || size > ARJ_HEADER_MAX) {
        return rd_fail(in, RD_CORRUPT, "no header is where the next entry should start");
    }
    const uint8_t *bytes = rd_borrow(in, size + CRC_SIZE);
    if (bytes == NULL || crc32_add(0, bytes, size) != rd_le32(bytes + size)) {
        return rd_fail(in, RD_CORRUPT, "a header has a wrong CRC");
    }
    parse(bytes, size, header);
    for (size_t extension = rd_u16le(in); extension != 0; extension = rd_u16le(in)) {
        rd_skip(in, extension + CRC_SIZE);
    }
    header->stream.offset = rd_tell(in);
    return rd_ok(in);
}

bool archives_arj_find_header(rd_reader *in, uint64_t reach, arj_header *header) {
    search_pattern signature = search_prepare((const uint8_t *)ARJ_SIGNATURE, 2);
    rd_reader places = rd_slice(in, rd_tell(in), rd_min(rd_left(in), reach + signature.size));
    for (; search_next(&signature, &places); rd_skip(&places, 1)) {
        rd_fault fault;
        rd_reader attempt = rd_attempt(in, &fault);
        rd_skip(&attempt, rd_tell(&places));
        if (archives_arj_read_header(&attempt, header)) {
            return rd_seek(in, header->stream.offset);
        }
    }
    return false;
}
