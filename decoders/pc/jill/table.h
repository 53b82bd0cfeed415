/* The tile table, which says what each code of a map shows and how it behaves. */
#ifndef DECODERS_JILL_TABLE_H
#define DECODERS_JILL_TABLE_H

#include <retrodec/plugin.h>

enum {
    JILL_CODE_MASK = 0x3FFF, /* in a map, the two bits above are marks for redrawing */
    JILL_TABLE_SETS = 64,    /* the sets that an entry can name */
    JILL_ENTRY_HEADER_SIZE = 7,
    JILL_ENTRY_NAME_MAX = 16
};

typedef struct jill_entry {
    uint16_t code, flags;
    uint8_t set, tile;
    uint8_t name_size;
    uint8_t name[JILL_ENTRY_NAME_MAX];
} jill_entry;

/* Whether these are the fields before an entry's name. */
bool jill_entry_header_valid(const uint8_t header[JILL_ENTRY_HEADER_SIZE]);

bool jill_read_entry(rd_reader *in, jill_entry *entry);

#endif
