#include "jill/table.h"

#include "shared/text.h"

enum { CODE_AT = 0, TILE_AT = 2, SET_AT = 3, FLAGS_AT = 4, NAME_SIZE_AT = 6 };

/* The two bits above a set's number say how to draw it, and always say "opaque". */
enum { DRAW_OPAQUE = 1 };

bool jill_entry_header_valid(const uint8_t header[JILL_ENTRY_HEADER_SIZE]) {
    return header[SET_AT] / JILL_TABLE_SETS == DRAW_OPAQUE &&
           rd_le16(header + CODE_AT) <= JILL_CODE_MASK && header[NAME_SIZE_AT] >= 1 &&
           header[NAME_SIZE_AT] <= JILL_ENTRY_NAME_MAX;
}

bool jill_read_entry(rd_reader *in, jill_entry *entry) {
    const rd_reader start = *in;
    uint8_t header[JILL_ENTRY_HEADER_SIZE];
    rd_bytes(in, header, sizeof header);
    *entry = (jill_entry){.code = rd_le16(header + CODE_AT),
                          .flags = rd_le16(header + FLAGS_AT),
                          .set = header[SET_AT] % JILL_TABLE_SETS,
                          .tile = header[TILE_AT],
                          .name_size = header[NAME_SIZE_AT]};
    if (!jill_entry_header_valid(header)) {
        return rd_fail(&start, RD_CORRUPT, "an entry has an impossible code, set or name length");
    }
    rd_bytes(in, entry->name, entry->name_size);
    return is_all_printable(entry->name, entry->name_size) ||
           rd_fail(&start, RD_CORRUPT, "the name of code %u is not text", entry->code);
}
