/* Where a cartridge keeps its tables. */
#ifndef DECODERS_ORACLE_TABLES_H
#define DECODERS_ORACLE_TABLES_H

#include <retrodec/plugin.h>

/* The processor sees one bank at a time, from the address ORACLE_BANK_SIZE on. */
enum { ORACLE_BANK_SIZE = 0x4000 };

typedef enum oracle_game { ORACLE_SEASONS, ORACLE_AGES } oracle_game;

typedef enum oracle_region { ORACLE_US, ORACLE_JP, ORACLE_EU, ORACLE_NO_REGION } oracle_region;

typedef enum oracle_table {
    ORACLE_LAYOUT_GROUPS,
    ORACLE_TILESETS,
    ORACLE_ROOM_TILESETS,
    ORACLE_GFX_HEADERS,
    ORACLE_UNIQUE_GFX,
    ORACLE_PALETTE_HEADERS,
    ORACLE_PALETTE_BANK,
    ORACLE_METATILE_HEADERS,
    ORACLE_METATILE_DICTIONARIES,
    ORACLE_METATILE_PARTS,
    ORACLE_ANIMATION_GROUPS,
    ORACLE_ANIMATION_GFX,
    ORACLE_WARP_SOURCES,
    ORACLE_WARP_DESTINATIONS,
    ORACLE_CHESTS,
    ORACLE_TREASURES,
    ORACLE_DUNGEONS,
    ORACLE_DUNGEON_FLOORS,
    ORACLE_TABLE_COUNT
} oracle_table;

typedef struct oracle_place {
    uint32_t offset; /* in the image; 0 if the table was not found */
    bool is_from_code;
} oracle_place;

/* The offset of a switched bank's address, or 0 if these name no such place. */
static inline uint32_t oracle_offset(uint32_t bank, uint32_t address) {
    bool is_switched = bank != 0 && address / ORACLE_BANK_SIZE == 1;
    return is_switched ? bank * ORACLE_BANK_SIZE + address % ORACLE_BANK_SIZE : 0;
}

const char *oracle_table_name(oracle_table table);

/* Takes each table from the code that loads it, or else from where the retail game has it. */
void oracle_find_tables(rd_span image, oracle_game game, oracle_region region,
                        oracle_place places[ORACLE_TABLE_COUNT]);

#endif
