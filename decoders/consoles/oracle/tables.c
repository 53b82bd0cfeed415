/* A rebuilt or translated game moves its tables, but the code that loads them stays the same and
 * names each one's address. */
#include "oracle/tables.h"

static const struct {
    const char *name;
    uint32_t retail[2][2]; /* by game, then US and JP */
} tables[ORACLE_TABLE_COUNT] = {
    [ORACLE_LAYOUT_GROUPS] = {"layout_groups", {{0x10C4C, 0x10C4C}, {0x10F6C, 0x10F6C}}},
    [ORACLE_TILESETS] = {"tilesets", {{0x10C84, 0x10C84}, {0x10F9C, 0x10F9C}}},
    [ORACLE_ROOM_TILESETS] = {"room_tilesets", {{0x1133C, 0x1133C}, {0x112D4, 0x112D4}}},
    [ORACLE_GFX_HEADERS] = {"gfx_headers", {{0x06926, 0x06920}, {0x069DA, 0x069DC}}},
    [ORACLE_UNIQUE_GFX] = {"unique_gfx", {{0x1195E, 0x1195E}, {0x11B28, 0x11B28}}},
    [ORACLE_PALETTE_HEADERS] = {"palette_headers", {{0x06290, 0x06290}, {0x0632C, 0x06334}}},
    [ORACLE_PALETTE_BANK] = {"palette_bank", {{0x58000, 0x58000}, {0x5C000, 0x5C000}}},
    [ORACLE_METATILE_HEADERS] = {"metatile_headers", {{0x07964, 0x07946}, {0x0787E, 0x07868}}},
    [ORACLE_METATILE_DICTIONARIES] = {"metatile_dictionaries",
                                      {{0x0794E, 0x07930}, {0x07870, 0x0785A}}},
    [ORACLE_METATILE_PARTS] = {"metatile_parts", {{0x5C004, 0x5C004}, {0x60004, 0x60004}}},
    [ORACLE_ANIMATION_GROUPS] = {"animation_groups", {{0x119B0, 0x119B0}, {0x11B52, 0x11B52}}},
    [ORACLE_ANIMATION_GFX] = {"animation_gfx", {{0x11A48, 0x11A48}, {0x11BE9, 0x11BE9}}},
    [ORACLE_WARP_SOURCES] = {"warp_sources", {{0x13457, 0x13457}, {0x1359E, 0x1359E}}},
    [ORACLE_WARP_DESTINATIONS] = {"warp_destinations", {{0x12D4E, 0x12D4E}, {0x12F5B, 0x12F5B}}},
    [ORACLE_CHESTS] = {"chests", {{0x54F6C, 0x553AF}, {0x59108, 0x58E6C}}},
    [ORACLE_TREASURES] = {"treasures", {{0x55129, 0x5556C}, {0x59332, 0x59096}}},
    [ORACLE_DUNGEONS] = {"dungeons", {{0x04CC5, 0x04CC5}, {0x04D2A, 0x04D2A}}},
    [ORACLE_DUNGEON_FLOORS] = {"dungeon_floors", {{0x04F41, 0x04F41}, {0x04FCE, 0x04FCE}}},
};

/* A pattern is bytes and these. Its first is a byte. */
enum {
    ANY = 0x100,
    BANK, /* the table's bank, if that is not the code's own */
    LOW,  /* its address, if that is not the bank's first */
    HIGH,
    GAP, /* up to GAP_MAX bytes */
    END,
    PAIR = 0x10000
};

enum { GAP_MAX = 32 };

#define EITHER(first, second) (PAIR | (first) << 8 | (second))
#define SWITCH_BANK 0x3E, BANK, 0xE0, 0x97, 0xEA, 0x22, 0x22
#define CODE(...) ((const uint32_t[]){__VA_ARGS__, END})

static const uint32_t *const patterns[ORACLE_TABLE_COUNT] = {
    [ORACLE_LAYOUT_GROUPS] =
        CODE(SWITCH_BANK, 0xFA, ANY, ANY, 0x87, 0x87, 0x21, LOW, HIGH, 0xDF, 0x2A, 0x47),
    [ORACLE_TILESETS] = CODE(0xE6, 0x7F, 0xCD, ANY, ANY, 0x21, LOW, HIGH, 0x09, EITHER(0x7E, 0x2A),
                             EITHER(0x3C, 0x5F)),
    [ORACLE_ROOM_TILESETS] = CODE(0x21, LOW, HIGH, 0xDF, 0x2A, 0x66, 0x6F, 0xFA, ANY, ANY, 0xD7,
                                  0x7E, EITHER(0xE6, 0xE0), EITHER(0x80, 0x8D)),
    [ORACLE_GFX_HEADERS] =
        CODE(SWITCH_BANK, 0x7B, 0x21, LOW, HIGH, 0xDF, 0x2A, 0x66, 0x6F, 0x2A, 0x4F),
    [ORACLE_UNIQUE_GFX] =
        CODE(SWITCH_BANK, 0xFA, ANY, ANY, 0xE6, 0x7F, 0xC8, 0x21, LOW, HIGH, 0xDF),
    [ORACLE_PALETTE_HEADERS] =
        CODE(SWITCH_BANK, 0x7D, 0x21, LOW, HIGH, 0xDF, 0x2A, 0x66, 0x6F, 0x3E),
    [ORACLE_PALETTE_BANK] = CODE(0xE5, 0x69, 0x67, SWITCH_BANK, 0x0E, 0x08),
    [ORACLE_METATILE_HEADERS] =
        CODE(SWITCH_BANK, 0x7B, 0x21, LOW, HIGH, 0xDF, 0x2A, 0x66, 0x6F, 0x2A, 0xE5),
    [ORACLE_METATILE_DICTIONARIES] = CODE(SWITCH_BANK, 0x7B, 0x21, ANY, ANY, 0xDF, 0x2A, 0x66, 0x6F,
                                          0x2A, 0xE5, 0x21, LOW, HIGH),
    [ORACLE_METATILE_PARTS] =
        CODE(SWITCH_BANK, 0x3E, 0x03, 0xE0, 0x70, 0x21, 0x00, 0xDC, 0x11, 0x00, 0xD0, 0x06, 0x00,
             GAP, 0x2A, 0x4F, 0x2A, 0x47, 0xE5, 0x21, LOW, HIGH, 0x09, 0x09, 0x09),
    [ORACLE_ANIMATION_GROUPS] =
        CODE(SWITCH_BANK, 0x78, 0x21, LOW, HIGH, 0xDF, 0x2A, 0x66, 0x6F, 0x2A, 0xEA),
    [ORACLE_ANIMATION_GFX] = CODE(0x0E, 0x06, 0xCD, ANY, ANY, 0x01, LOW, HIGH, 0x09, 0x2A, 0x4F),
    [ORACLE_WARP_SOURCES] =
        CODE(0x21, LOW, HIGH, 0xDF, 0x2A, 0x66, 0x6F, 0xFA, ANY, ANY, 0x4F, 0x2A, 0xCB, 0x7F, 0xC0),
    [ORACLE_WARP_DESTINATIONS] = CODE(0x21, LOW, HIGH, 0xDF, 0x2A, 0x66, 0x6F, 0xFA, ANY, ANY, 0x4F,
                                      0x06, 0x00, 0x09, 0x09, 0x09),
    [ORACLE_CHESTS] = CODE(SWITCH_BANK, 0xFA, ANY, ANY, 0x21, LOW, HIGH, 0xDF, 0x2A, 0x66, 0x6F,
                           0xFA, ANY, ANY, 0x47, 0x2A, 0x5F, 0x3C),
    [ORACLE_TREASURES] = CODE(0x1E, 0x70, 0x12, 0x21, LOW, HIGH, 0xCD, ANY, ANY, 0x09, 0xCB, 0x7E),
    [ORACLE_DUNGEONS] = CODE(0x21, LOW, HIGH, 0xDF, 0x2A, 0x66, 0x6F, 0x06, 0x08, 0x11),
    [ORACLE_DUNGEON_FLOORS] =
        CODE(0x81, 0xCD, ANY, ANY, 0x21, LOW, HIGH, 0x09, 0x09, 0x09, 0x09, 0xC9),
};

typedef struct operands {
    uint8_t bank, low, high;
} operands;

static bool accept_byte(uint32_t wanted, uint8_t byte, operands *found) {
    switch (wanted) {
    case ANY:
        return true;
    case BANK:
        found->bank = byte;
        return true;
    case LOW:
        found->low = byte;
        return true;
    case HIGH:
        found->high = byte;
        return true;
    default:
        return byte == (uint8_t)wanted || (wanted >= PAIR && byte == (uint8_t)(wanted >> 8));
    }
}

static bool matches(const uint32_t *pattern, rd_span image, size_t at, operands *found) {
    for (; *pattern != END && *pattern != GAP; pattern++, at++) {
        if (at >= image.size || !accept_byte(*pattern, image.data[at], found)) {
            return false;
        }
    }
    for (size_t gap = 0; *pattern == GAP && gap <= GAP_MAX; gap++) {
        if (matches(pattern + 1, image, at + gap, found)) {
            return true;
        }
    }
    return *pattern == END;
}

/* The table that the code at this offset loads, or 0 if it is other code. */
static uint32_t loaded_table(const uint32_t *pattern, rd_span image, size_t at) {
    operands found = {.bank = (uint8_t)(at / ORACLE_BANK_SIZE), .high = ORACLE_BANK_SIZE >> 8};
    if (!matches(pattern, image, at, &found)) {
        return 0;
    }
    return oracle_offset(found.bank, (uint32_t)found.high << 8 | found.low);
}

/* One pass serves all patterns. Where one matches twice, the later match counts. */
static void search_code(rd_span image, oracle_place *places) {
    uint32_t tables_by_first_byte[256] = {0};
    for (unsigned table = 0; table < ORACLE_TABLE_COUNT; table++) {
        tables_by_first_byte[patterns[table][0]] |= UINT32_C(1) << table;
    }
    for (size_t at = 0; at < image.size; at++) {
        for (uint32_t left = tables_by_first_byte[image.data[at]]; left != 0; left &= left - 1) {
            int table = __builtin_ctz(left);
            uint32_t offset = loaded_table(patterns[table], image, at);
            if (offset != 0) {
                places[table] = (oracle_place){offset, .is_from_code = true};
            }
        }
    }
}

const char *oracle_table_name(oracle_table table) {
    return tables[table].name;
}

void oracle_find_tables(rd_span image, oracle_game game, oracle_region region,
                        oracle_place places[ORACLE_TABLE_COUNT]) {
    bool is_charted = region == ORACLE_US || region == ORACLE_JP;
    for (size_t table = 0; table < ORACLE_TABLE_COUNT; table++) {
        places[table] =
            (oracle_place){.offset = is_charted ? tables[table].retail[game][region] : 0};
    }
    /* This one alone is known to be the same in every region. */
    places[ORACLE_LAYOUT_GROUPS].offset = tables[ORACLE_LAYOUT_GROUPS].retail[game][ORACLE_US];
    search_code(image, places);
}
