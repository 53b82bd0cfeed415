/* A WAD's table, in memory: its lumps in order, and by name. */
#ifndef DECODERS_DOOM_LUMPS_H
#define DECODERS_DOOM_LUMPS_H

#include "shared/directory.h"

enum {
    DOOM_HEADER_SIZE = 12,
    DOOM_COUNT_AT = 4,
    DOOM_NAME_SIZE = 8,
    DOOM_COUNT_LIMIT = 1 << 20,
    DOOM_LOAD_MAX = 24 << 20 /* a larger lump is not looked into */
};

typedef enum doom_section { DOOM_NO_SECTION, DOOM_SPRITES, DOOM_PATCHES, DOOM_FLATS } doom_section;

typedef struct doom_lump {
    uint32_t offset, size;
    char name[DOOM_NAME_SIZE + 1];
    uint8_t section; /* doom_section */
    bool has_bytes;  /* it is not empty, and lies inside the file */
} doom_lump;

/* Its table points into it, so it must not move. */
typedef struct doom_lumps {
    directory table;
    rd_fault table_fault;
    bool is_iwad;
    doom_lump *at;
    uint32_t count;  /* of whole rows */
    uint32_t *slots; /* a hash table of lumps' places, plus 1 */
    uint32_t slot_count;
} doom_lumps;

/* False, with a fault in the file, if it has no WAD's header. A table that is cut short keeps its
 * whole rows, and the fault is that of table.rows. */
bool doom_read_lumps(doom_lumps *lumps, rd_reader file);

/* The last lump of this name, in any letter case, that has bytes and is no flat; or NULL. A name
 * ends at a zero or after DOOM_NAME_SIZE bytes. */
const doom_lump *doom_find_lump(const doom_lumps *lumps, const void *name);

/* The start of a lump that has bytes, in the arena. NULL if the job is halted. */
uint8_t *doom_load_lump(const doom_lumps *lumps, const doom_lump *lump, uint32_t size);

directory_entry doom_entry(const doom_lumps *lumps, const doom_lump *lump);

static inline bool doom_is_named(const doom_lump *lump, const char *pattern) {
    return rd_name_matches(lump->name, pattern);
}

#endif
