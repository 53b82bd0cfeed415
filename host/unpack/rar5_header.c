#include "unpack/rar5_header.h"

enum { MAIN = 1, ENTRY = 2, ENCRYPTION = 4, END = 5 };
enum { HAS_EXTRAS = 0x01, HAS_DATA = 0x02, SPLIT = 0x18 };
enum { EXTRA_ENCRYPTION = 1, EXTRA_REDIRECTION = 5 };

/* Seven bits a byte, the lowest first. Numbers are kept small enough to be added. */
static uint64_t read_number(cursor *from) {
    enum { MORE = 0x80, BITS_MAX = 70, KEPT_BITS = 56 };
    uint64_t number = 0;
    uint8_t next = MORE;
    for (int shift = 0; next >= MORE && shift < BITS_MAX && cursor_read(from, &next, 1) == 1;
         shift += 7) {
        number |= shift < KEPT_BITS ? (uint64_t)(next % MORE) << shift : 0;
    }
    return number;
}

static void read_redirection(cursor *from, rar5_facts *facts) {
    enum { FILE_COPY = 5 };
    if (read_number(from) == FILE_COPY) {
        read_number(from); /* flags */
        size_t size = (size_t)rd_min(read_number(from), sizeof facts->original - 1);
        facts->original[cursor_read(from, facts->original, size)] = '\0';
    }
}

static void read_extras(cursor *from, uint64_t end, rar5_facts *facts) {
    while (from->position < rd_min(end, from->in->size)) {
        uint64_t size = read_number(from);
        uint64_t next = from->position + size;
        uint64_t type = read_number(from);
        facts->is_locked |= type == EXTRA_ENCRYPTION;
        if (type == EXTRA_REDIRECTION) {
            read_redirection(from, facts);
        }
        from->position = size > 0 ? next : end;
    }
}

/* Gives its type. */
static uint64_t read_block(cursor *from, rar5_facts *facts) {
    enum { CRC_SIZE = 4, HAS_VOLUME_NUMBER = 0x02 };
    uint8_t crc[CRC_SIZE] = {0};
    uint64_t start = from->position + CRC_SIZE;
    cursor_read(from, crc, sizeof crc);
    uint64_t size = read_number(from);
    uint64_t end = from->position + size;
    uint64_t type = read_number(from);
    uint64_t flags = read_number(from);
    uint64_t extras_size = (flags & HAS_EXTRAS) != 0 ? read_number(from) : 0;
    uint64_t data_size = (flags & HAS_DATA) != 0 ? read_number(from) : 0;
    facts->is_locked |= type == ENCRYPTION;
    if (type == MAIN) {
        facts->is_later_volume = (read_number(from) & HAS_VOLUME_NUMBER) != 0;
    } else if (type == ENTRY) {
        facts->is_split = (flags & SPLIT) != 0;
        from->position = end - rd_min(extras_size, size);
        read_extras(from, end, facts);
    }
    facts->is_damaged |= !cursor_has_crc(from, start, end - start, rd_le32(crc));
    from->position = rd_min(end + data_size, from->in->size);
    return size > 0 ? type : END;
}

rar5_facts rar5_next_entry(cursor *from) {
    rar5_facts facts = {0};
    uint64_t type = MAIN;
    from->position = rd_max(from->position, sizeof RAR5_SIGNATURE);
    while (type != ENTRY && type != ENCRYPTION && type != END) {
        type = read_block(from, &facts);
    }
    return facts;
}
