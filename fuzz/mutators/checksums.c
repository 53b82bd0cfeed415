/* A header whose checksum is wrong is refused before any of its fields is used. These put right
 * each checksum that they can find, and leave alone whatever does not fit in the file. */
#include "mutators/checksums.h"

#include <stdio.h>

#include "shared/codecs/crc.h"
#include "support/put.h"

static bool holds(const buffer *file, uint64_t at, uint64_t size) {
    return at <= file->size && size <= file->size - at;
}

/* The place of the next mark from here on, or the file's size. */
static size_t find(const buffer *file, size_t from, const char *mark, size_t size) {
    const uint8_t *found =
        from < file->size ? memmem(file->data + from, file->size - from, mark, size) : NULL;
    return found != NULL ? (size_t)(found - file->data) : file->size;
}

static uint32_t sum_of(const uint8_t *bytes, size_t size) {
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        sum += bytes[i];
    }
    return sum;
}

/* ---- The plugins' formats ------------------------------------------------------------------- */

void repair_arj(buffer *file) {
    enum { SIZE_AT = 2, FIELDS_AT = 4, CRC_SIZE = 4, FIELDS_MAX = 2600 };
    for (size_t at = 0; holds(file, at = find(file, at, RD_LITERAL("\x60\xEA")), FIELDS_AT); at++) {
        size_t size = rd_le16(file->data + at + SIZE_AT);
        if (size > 0 && size <= FIELDS_MAX && holds(file, at + FIELDS_AT, size + CRC_SIZE)) {
            set_le32(file, at + FIELDS_AT + size, crc32_add(0, file->data + at + FIELDS_AT, size));
        }
    }
}

/* Level 2 has its CRC in an extension of type 0. */
static void repair_lha_extensions(buffer *file, size_t start) {
    enum { EXTENSIONS_AT = 24, TYPE_AT = 2, CRC_AT = 3, SHORTEST = 5 };
    size_t size = rd_le16(file->data + start);
    for (size_t at = EXTENSIONS_AT; holds(file, start, size) && at + SHORTEST <= size;) {
        const uint8_t *extension = file->data + start + at;
        if (rd_le16(extension) <= TYPE_AT) {
            return;
        }
        if (extension[TYPE_AT] == 0) {
            set_le16(file, start + at + CRC_AT, 0);
            set_le16(file, start + at + CRC_AT, crc16_add(0, file->data + start, size));
            return;
        }
        at += rd_le16(extension);
    }
}

void repair_lha(buffer *file) {
    enum { SUM_AT = 1, METHOD_AT = 2, LEVEL_AT = 20 };
    for (size_t at = METHOD_AT; holds(file, at = find(file, at, RD_LITERAL("-l")), LEVEL_AT);
         at++) {
        uint8_t *header = file->data + at - METHOD_AT;
        if (header[LEVEL_AT] == 2) {
            repair_lha_extensions(file, at - METHOD_AT);
        } else if (header[LEVEL_AT] < 2 && holds(file, at, header[0])) {
            header[SUM_AT] = (uint8_t)sum_of(header + METHOD_AT, header[0]);
        }
    }
}

/* Headers, old-style data and extensions each sum to zero. */
void repair_adf(buffer *file) {
    enum { BLOCK = 512, SUM_AT = 20, HEADER = 2, DATA = 8, EXTENSION = 16 };
    for (size_t at = 0; holds(file, at, BLOCK); at += BLOCK) {
        uint32_t type = rd_be32(file->data + at);
        if (type == HEADER || type == DATA || type == EXTENSION) {
            uint32_t sum = rd_be32(file->data + at + SUM_AT);
            for (size_t word = 0; word < BLOCK; word += sizeof sum) {
                sum -= rd_be32(file->data + at + word);
            }
            set_be32(file, at + SUM_AT, sum);
        }
    }
}

/* The record behind the label has the packed size, which is cut to what is there, and its CRC. */
void repair_diet(buffer *file) {
    enum { HIGH_SIZE_AT = 3, SIZE_AT = 4, CRC_AT = 6, STREAM_AT = 11, HIGH_BITS = 0x0F };
    size_t at = find(file, 0, RD_LITERAL("dlz"));
    if (!holds(file, at, STREAM_AT)) {
        return;
    }
    uint8_t *record = file->data + at;
    size_t size = (size_t)rd_min(rd_le16(record + SIZE_AT), file->size - at - STREAM_AT);
    record[HIGH_SIZE_AT] &= (uint8_t)~HIGH_BITS;
    set_le16(file, at + SIZE_AT, size);
    set_le16(file, at + CRC_AT, crc16_add(0, record + STREAM_AT, size));
}

/* Each section has the exclusive or of its packed bytes. */
void repair_lemmings(buffer *file) {
    enum { CHECKSUM_AT = 1, STORED_SIZE_AT = 6, HEADER_SIZE = 10 };
    for (size_t at = 0; holds(file, at, HEADER_SIZE);) {
        uint8_t *section = file->data + at;
        size_t size = rd_be32(section + STORED_SIZE_AT);
        if (size <= HEADER_SIZE || !holds(file, at, size)) {
            return;
        }
        section[CHECKSUM_AT] = 0;
        for (size_t i = HEADER_SIZE; i < size; i++) {
            section[CHECKSUM_AT] ^= section[i];
        }
        at += size;
    }
}

/* ---- The unpacker's ------------------------------------------------------------------------- */

static void repair_rar(buffer *file, size_t at) {
    enum { TYPE_AT = 2, FLAGS_AT = 3, SIZE_AT = 5, DATA_SIZE_AT = 7, HAS_DATA = 0x8000 };
    while (holds(file, at, DATA_SIZE_AT)) {
        const uint8_t *block = file->data + at;
        size_t size = rd_le16(block + SIZE_AT);
        if (size < DATA_SIZE_AT || !holds(file, at, size)) {
            return;
        }
        set_le16(file, at, crc32_add(0, block + TYPE_AT, size - TYPE_AT));
        bool has_data = (rd_le16(block + FLAGS_AT) & HAS_DATA) != 0 && size >= DATA_SIZE_AT + 4;
        at += size + (has_data ? rd_le32(block + DATA_SIZE_AT) : 0);
    }
}

/* It follows only numbers of one byte, as the seeds' are. */
static void repair_rar5(buffer *file, size_t at) {
    enum { SIZE_AT = 4, FLAGS_AT = 6, SIZES_AT = 7, HAS_EXTRAS = 1, HAS_DATA = 2 };
    while (holds(file, at, SIZES_AT + 2)) {
        const uint8_t *block = file->data + at;
        size_t size = 1U + block[SIZE_AT];
        if (!holds(file, at + SIZE_AT, size)) {
            return;
        }
        set_le32(file, at, crc32_add(0, block + SIZE_AT, size));
        uint8_t flags = block[FLAGS_AT];
        at += SIZE_AT + size + (flags & HAS_DATA ? block[SIZES_AT + (flags & HAS_EXTRAS)] : 0);
    }
}

static void repair_7z(buffer *file, size_t at) {
    enum { CRC_AT = 8, LIST_OFFSET_AT = 12, LIST_SIZE_AT = 20, LIST_CRC_AT = 28, HEAD_SIZE = 32 };
    if (!holds(file, at, HEAD_SIZE)) {
        return;
    }
    const uint8_t *head = file->data + at;
    uint64_t list = at + HEAD_SIZE + (uint64_t)rd_le32(head + LIST_OFFSET_AT);
    size_t size = rd_le32(head + LIST_SIZE_AT);
    if (holds(file, list, size)) {
        set_le32(file, at + LIST_CRC_AT, crc32_add(0, file->data + list, size));
    }
    set_le32(file, at + CRC_AT, crc32_add(0, head + LIST_OFFSET_AT, HEAD_SIZE - LIST_OFFSET_AT));
}

/* The sum is in octal, and counts its own place as spaces. */
static void repair_tar(buffer *file) {
    enum { BLOCK = 512, SUM_AT = 148, SUM_SIZE = 8, MAGIC_AT = 257 };
    for (size_t at = 0; holds(file, at, BLOCK); at += BLOCK) {
        uint8_t *header = file->data + at;
        if (memcmp(header + MAGIC_AT, RD_LITERAL("ustar")) == 0) {
            memset(header + SUM_AT, ' ', SUM_SIZE);
            snprintf((char *)header + SUM_AT, SUM_SIZE, "%06o", sum_of(header, BLOCK) % 01000000);
        }
    }
}

void repair_archives(buffer *file) {
    static const char rar[] = "Rar!\x1A\x07";
    static const char rar5[] = "Rar!\x1A\x07\x01";
    repair_rar(file, find(file, 0, rar, sizeof rar) + sizeof rar);
    repair_rar5(file, find(file, 0, rar5, sizeof rar5) + sizeof rar5);
    repair_7z(file, find(file, 0, RD_LITERAL("7z\xBC\xAF\x27\x1C")));
    repair_tar(file);
}
