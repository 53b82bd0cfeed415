#include "lha_header.h"

#include "shared/codecs/crc.h"
#include "shared/unicode.h"

enum { SUM_AT = 1, METHOD_AT = 2, LAST_DASH_AT = 6, PACKED_SIZE_AT = 7, SIZE_AT = 11 };
enum { LEVEL_AT = 20, LAST_LEVEL = 3 };

enum {
    HEADER_CRC = 0x00,
    FILE_NAME = 0x01,
    FOLDER_NAME = 0x02,
    LARGE_SIZES = 0x42,
    UNICODE_FILE_NAME = 0x44,
    UNICODE_FOLDER_NAME = 0x45,
    CODE_PAGE = 0x46,
    UNIX_MODE = 0x50
};

/* ---- Finding one ---------------------------------------------------------------------------- */

bool archives_lha_is_likely(const uint8_t *bytes) {
    const uint8_t *method = bytes + METHOD_AT;
    if (method[0] != '-' || bytes[LAST_DASH_AT] != '-' || bytes[LEVEL_AT] > LAST_LEVEL) {
        return false;
    }
    bool has_maker = memcmp(method, "-lh", 3) == 0 || memcmp(method, "-lz", 3) == 0 ||
                     memcmp(method, "-pm", 3) == 0;
    return has_maker && method[3] >= '0' && method[3] <= 'z';
}

enum { STRIDE = 64 };

/* Every program is searched, so this is written for the compiler to make vectors of. */
static bool stride_has_dashes(const uint8_t *bytes) {
    uint8_t found = 0;
    for (size_t i = 0; i < STRIDE; i++) {
        found |= (uint8_t)((bytes[i + METHOD_AT] == '-') & (bytes[i + LAST_DASH_AT] == '-'));
    }
    return found != 0;
}

/* The first likely one of so many places, or their number. */
static size_t first_likely(const uint8_t *bytes, size_t places) {
    for (size_t start = 0; start < places; start += STRIDE) {
        size_t end = (size_t)rd_min(start + STRIDE, places);
        if (end - start == STRIDE && !stride_has_dashes(bytes + start)) {
            continue;
        }
        for (size_t at = start; at < end; at++) {
            if (archives_lha_is_likely(bytes + at)) {
                return at;
            }
        }
    }
    return places;
}

bool archives_lha_search(rd_reader *in) {
    for (;;) {
        rd_span window = rd_window(in, LHA_COMMON_SIZE);
        if (window.size < LHA_COMMON_SIZE) {
            return false;
        }
        size_t places = window.size - LHA_COMMON_SIZE + 1;
        size_t at = first_likely(window.data, places);
        if (rd_consume(in, at) && at < places) {
            return true;
        }
    }
}

/* ---- Names ---------------------------------------------------------------------------------- */

static void add_byte(lha_name *name, uint32_t byte) {
    if (name->size < LHA_NAME_MAX) {
        name->bytes[name->size++] = (uint8_t)byte;
    }
}

static void add_utf8(lha_name *name, uint32_t point) {
    uint8_t bytes[UTF8_SIZE_MAX];
    size_t size = utf8_encode(point, bytes);
    for (size_t i = 0; i < size; i++) {
        add_byte(name, bytes[i]);
    }
}

static uint32_t read_utf16(rd_reader *field) {
    uint16_t unit = rd_u16le(field);
    rd_reader ahead = *field;
    uint32_t point = utf16_point(unit, rd_left(&ahead) >= sizeof unit ? rd_u16le(&ahead) : 0);
    rd_skip(field, point > UTF16_POINT_MAX ? sizeof unit : 0);
    return point;
}

/* A NUL ends a name: on the Amiga a comment follows. Folders are parted by FF or FFFF. */
static void read_name(rd_reader *field, lha_name *name, bool is_folder, bool is_unicode) {
    if (name->is_unicode && !is_unicode) {
        return;
    }
    name->size = 0;
    name->is_unicode = is_unicode;
    while (rd_more(field)) {
        uint32_t letter = is_unicode ? read_utf16(field) : rd_u8(field);
        if (letter == 0) {
            break;
        }
        if (is_folder && letter == (is_unicode ? UINT16_MAX : UINT8_MAX)) {
            add_byte(name, '/');
        } else if (is_unicode) {
            add_utf8(name, letter);
        } else {
            add_byte(name, letter);
        }
    }
    if (is_folder && name->size > 0 && name->bytes[name->size - 1] != '/') {
        add_byte(name, '/');
    }
}

/* ---- Extensions ----------------------------------------------------------------------------- */

static uint64_t read_u64(rd_reader *in) {
    uint64_t low = rd_u32le(in);
    return low | (uint64_t)rd_u32le(in) << 32;
}

static void read_extension(rd_reader *field, uint8_t type, lha_header *header) {
    if (type == FILE_NAME || type == UNICODE_FILE_NAME) {
        read_name(field, &header->file, false, type == UNICODE_FILE_NAME);
    } else if (type == FOLDER_NAME || type == UNICODE_FOLDER_NAME) {
        read_name(field, &header->folder, true, type == UNICODE_FOLDER_NAME);
    } else if (type == LARGE_SIZES && rd_left(field) == 16) {
        header->stream.packed_size = read_u64(field);
        header->stream.size = read_u64(field);
    } else if (type == CODE_PAGE && rd_left(field) == 4) {
        header->code_page = rd_u32le(field);
    } else if (type == UNIX_MODE && rd_left(field) == 2) {
        header->unix_mode = rd_u16le(field);
    }
}

/* Each is a size, which counts itself, a type and data. Gives the place of the header's CRC, or 0.
 */
static uint64_t read_extensions(rd_reader *in, lha_header *header) {
    unsigned width = header->level == LAST_LEVEL ? 4 : 2;
    uint64_t crc_at = 0;
    for (;;) {
        uint32_t size = width == 4 ? rd_u32le(in) : rd_u16le(in);
        if (size == 0) {
            return crc_at;
        }
        if (size <= width) {
            rd_fail(in, RD_CORRUPT, "a header has an extension of only %u bytes", size);
        }
        uint8_t type = rd_u8(in);
        if (type == HEADER_CRC && size >= width + 3) {
            crc_at = rd_tell(in);
        }
        rd_reader field = rd_take(in, size - width - 1);
        read_extension(&field, type, header);
    }
}

/* ---- The levels ----------------------------------------------------------------------------- */

static void check_sum(rd_reader whole) {
    rd_skip(&whole, SUM_AT);
    uint8_t rest = rd_u8(&whole);
    while (rd_more(&whole)) {
        rest = (uint8_t)(rest - rd_u8(&whole));
    }
    if (rest != 0) {
        rd_fail(&whole, RD_CORRUPT, "a header has a wrong checksum");
    }
}

/* The CRC is that of the header with zeros in its own place. */
static void check_crc(rd_reader whole, uint64_t crc_at) {
    static const uint8_t zeros[2] = {0};
    size_t size = (size_t)rd_size(&whole);
    const uint8_t *bytes = rd_borrow(&whole, size);
    if (bytes == NULL) {
        return;
    }
    size_t before = (size_t)crc_at;
    size_t after = before + sizeof zeros;
    uint16_t crc = crc16_add(crc16_add(0, bytes, before), zeros, sizeof zeros);
    if (crc16_add(crc, bytes + after, size - after) != rd_le16(bytes + before)) {
        rd_fail(&whole, RD_CORRUPT, "a header has a wrong CRC");
    }
}

/* Early versions of LArc wrote no CRC. LHa for Unix adds a U, a version, a time and a mode. */
static void read_level0_end(rd_reader *rest, lha_header *header) {
    enum { UNIX_SIZE = 12, VERSION_AND_TIME = 5 };
    if (rd_left(rest) == 0) {
        header->stream.checksum = LZ_NO_CRC;
        return;
    }
    header->stream.crc = rd_u16le(rest);
    if (rd_left(rest) == UNIX_SIZE && rd_u8(rest) == 'U') {
        rd_skip(rest, VERSION_AND_TIME);
        header->unix_mode = rd_u16le(rest);
    }
}

/* The chain of extensions starts in the header's last two bytes, and counts as packed data. */
static void read_level1_end(rd_reader *in, rd_reader *rest, lha_header *header) {
    header->stream.crc = rd_u16le(rest);
    header->system = rd_u8(rest);
    if (!rd_need(rest, 2)) {
        return;
    }
    uint64_t start = rd_tell(in);
    rd_seek(in, start - 2);
    read_extensions(in, header);
    if (rd_tell(in) - start > header->stream.packed_size) {
        rd_fail(in, RD_CORRUPT, "a header's extensions are larger than its entry");
    }
    header->stream.packed_size -= rd_tell(in) - start;
}

/* Levels 0 and 1: a byte of size, a checksum, and the name among the fixed fields. */
static void read_short_header(rd_reader *in, lha_header *header) {
    rd_reader ahead = *in;
    rd_reader whole = rd_take(in, METHOD_AT + rd_u8(&ahead));
    check_sum(whole);
    rd_seek(&whole, LEVEL_AT + 1);
    rd_reader name = rd_take(&whole, rd_u8(&whole));
    read_name(&name, &header->file, false, false);
    if (header->level == 0) {
        read_level0_end(&whole, header);
    } else {
        read_level1_end(in, &whole, header);
    }
}

/* Levels 2 and 3: a size that covers the extensions, in which the names are. */
static void read_long_header(rd_reader *in, lha_header *header) {
    rd_reader ahead = *in;
    uint32_t size = rd_u16le(&ahead);
    rd_skip(&ahead, LEVEL_AT - 1);
    header->stream.crc = rd_u16le(&ahead);
    header->system = rd_u8(&ahead);
    if (header->level == LAST_LEVEL) {
        size = rd_u32le(&ahead);
    } else if (header->system == 'K') {
        size += 2; /* LHA for OS-9/68k does not count the size itself */
    }
    if (size > RD_BORROW_MAX) {
        rd_fail(in, RD_CORRUPT, "a header claims to have %u bytes", size);
    }
    uint64_t fixed_size = rd_tell(&ahead) - rd_tell(in);
    rd_reader whole = rd_take(in, size);
    rd_reader extensions = rd_at(&whole, fixed_size);
    uint64_t crc_at = read_extensions(&extensions, header);
    if (crc_at != 0) {
        check_crc(whole, crc_at);
    }
}

bool archives_lha_read_header(rd_reader *in, lha_header *header) {
    rd_reader ahead = *in;
    const uint8_t *common = rd_borrow(&ahead, LHA_COMMON_SIZE);
    if (common == NULL || !archives_lha_is_likely(common)) {
        return rd_fail(in, RD_CORRUPT, "no header is where the next entry should start");
    }
    *header = (lha_header){.level = common[LEVEL_AT],
                           .stream = {.packed_size = rd_le32(common + PACKED_SIZE_AT),
                                      .size = rd_le32(common + SIZE_AT),
                                      .checksum = LZ_CRC16}};
    memcpy(header->method, common + METHOD_AT + 1, 3);
    if (header->level < 2) {
        read_short_header(in, header);
    } else {
        read_long_header(in, header);
    }
    header->stream.offset = rd_tell(in);
    return rd_ok(in);
}
