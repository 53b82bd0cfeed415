#include "encoders/oracle/image.h"

#include <stdlib.h>

#include "support/rng.h"

enum { TITLE = 0x134, REGION = 0x142, TABLE_MARGIN = 4, SMALL_SIZE_CODE = 2, RETAIL_SIZE_CODE = 5 };

static const char *const loaders[ORACLE_TABLE_COUNT] = {
    [ORACLE_LAYOUT_GROUPS] = "3E bb E0 97 EA 22 22 FA ?? ?? 87 87 21 ll hh DF 2A 47",
    [ORACLE_TILESETS] = "E6 7F CD ?? ?? 21 ll hh 09 7E/2A 3C/5F",
    [ORACLE_ROOM_TILESETS] = "21 ll hh DF 2A 66 6F FA ?? ?? D7 7E E6/E0 80/8D",
    [ORACLE_GFX_HEADERS] = "3E bb E0 97 EA 22 22 7B 21 ll hh DF 2A 66 6F 2A 4F",
    [ORACLE_UNIQUE_GFX] = "3E bb E0 97 EA 22 22 FA ?? ?? E6 7F C8 21 ll hh DF",
    [ORACLE_PALETTE_HEADERS] = "3E bb E0 97 EA 22 22 7D 21 ll hh DF 2A 66 6F 3E",
    [ORACLE_PALETTE_BANK] = "E5 69 67 3E bb E0 97 EA 22 22 0E 08",
    [ORACLE_METATILE_HEADERS] = "3E bb E0 97 EA 22 22 7B 21 ll hh DF 2A 66 6F 2A E5",
    [ORACLE_METATILE_DICTIONARIES] = "3E bb E0 97 EA 22 22 7B 21 ?? ?? DF 2A 66 6F 2A E5 21 ll hh",
    [ORACLE_METATILE_PARTS] = ("3E bb E0 97 EA 22 22 3E 03 E0 70 21 00 DC 11 00 D0 06 00 ... 2A 4F "
                               "2A 47 E5 21 ll hh 09 09 09"),
    [ORACLE_ANIMATION_GROUPS] = "3E bb E0 97 EA 22 22 78 21 ll hh DF 2A 66 6F 2A EA",
    [ORACLE_ANIMATION_GFX] = "0E 06 CD ?? ?? 01 ll hh 09 2A 4F",
    [ORACLE_WARP_SOURCES] = "21 ll hh DF 2A 66 6F FA ?? ?? 4F 2A CB 7F C0",
    [ORACLE_WARP_DESTINATIONS] = "21 ll hh DF 2A 66 6F FA ?? ?? 4F 06 00 09 09 09",
    [ORACLE_CHESTS] = "3E bb E0 97 EA 22 22 FA ?? ?? 21 ll hh DF 2A 66 6F FA ?? ?? 47 2A 5F 3C",
    [ORACLE_TREASURES] = "1E 70 12 21 ll hh CD ?? ?? 09 CB 7E",
    [ORACLE_DUNGEONS] = "21 ll hh DF 2A 66 6F 06 08 11",
    [ORACLE_DUNGEON_FLOORS] = "81 CD ?? ?? 21 ll hh 09 09 09 09 C9",
};

/* Where there is a choice or a gap, the table's offset decides. */
static void put_word(buffer *out, const char *word, uint32_t offset) {
    uint32_t choice = offset / 2;
    switch (word[0]) {
    case 'b':
        put_u8(out, offset / ORACLE_BANK_SIZE);
        break;
    case 'l':
        put_u8(out, oracle_address(offset));
        break;
    case 'h':
        put_u8(out, oracle_address(offset) >> 8);
        break;
    case '?':
        put_u8(out, choice);
        break;
    case '.':
        put_fill(out, 0x2A, choice % 33);
        break;
    default:
        put_u8(out, strtoul(word[2] == '/' && choice % 2 ? word + 3 : word, NULL, 16));
    }
}

buffer oracle_loader(oracle_table table, uint32_t offset) {
    buffer code = {0};
    for (const char *word = loaders[table]; *word != '\0'; word += strspn(word, " ")) {
        put_word(&code, word, offset);
        word += strcspn(word, " ");
    }
    return code;
}

uint32_t oracle_store_at(oracle_workshop *shop, uint32_t offset, buffer bytes) {
    memcpy(shop->image.bytes.data + offset, bytes.data, bytes.size);
    memset(shop->taken.data + offset, 1, bytes.size);
    buffer_free(&bytes);
    return offset;
}

static uint32_t store_between(oracle_workshop *shop, uint32_t start, size_t end, buffer bytes) {
    for (uint32_t at = start; at < end; at++) {
        if (shop->taken.data[at]) {
            start = at + 1;
        } else if (at + 1 - start == bytes.size) {
            return oracle_store_at(shop, start, bytes);
        }
    }
    abort();
}

uint32_t oracle_store_beside(oracle_workshop *shop, oracle_table table, buffer bytes) {
    uint32_t bank = shop->image.tables[table] / ORACLE_BANK_SIZE * ORACLE_BANK_SIZE;
    return store_between(shop, bank, bank + ORACLE_BANK_SIZE, bytes);
}

/* From the end of bank 2 on, so that the first stream runs over into the next bank. */
uint32_t oracle_store_far(oracle_workshop *shop, buffer bytes) {
    return store_between(shop, 3 * ORACLE_BANK_SIZE - 0x100, shop->taken.size, bytes);
}

void oracle_store_list(oracle_workshop *shop, oracle_table table, unsigned index, buffer bytes) {
    uint32_t offset = oracle_store_beside(shop, table, bytes);
    set_le16(&shop->image.bytes, shop->image.tables[table] + 2 * index, oracle_address(offset));
}

uint32_t oracle_list_offset(const oracle_image *image, oracle_table table, unsigned index) {
    uint32_t start = image->tables[table];
    return oracle_offset(start / ORACLE_BANK_SIZE, rd_le16(image->bytes.data + start + 2 * index));
}

/* Each table has a stretch of its own in the upper half of bank 1 or 2. The parts, which are the
 * longest, take the last. */
static uint32_t scatter(oracle_table table, rng *random) {
    enum { STRETCH = 0x180, LEEWAY = 0x40 };
    bool shares_code = table == ORACLE_METATILE_HEADERS || table == ORACLE_METATILE_DICTIONARIES;
    uint32_t bank = (shares_code ? 2 : rng_between(random, 1, 2)) * ORACLE_BANK_SIZE;
    uint32_t stretch = table == ORACLE_METATILE_PARTS ? ORACLE_TABLE_COUNT : table;
    uint32_t within = ORACLE_BANK_SIZE / 2 + stretch * STRETCH + rng_below(random, LEEWAY);
    return table == ORACLE_PALETTE_BANK ? bank : bank + within;
}

static size_t table_room(oracle_table table) {
    switch (table) {
    case ORACLE_TILESETS:
    case ORACLE_TREASURES:
    case ORACLE_DUNGEON_FLOORS:
        return 0x138;
    case ORACLE_METATILE_DICTIONARIES:
        return 2;
    default:
        return 0x38;
    }
}

static void put_header(buffer *bytes, const oracle_plan *plan, unsigned size_code) {
    put_fill(bytes, 0, TITLE);
    put_text(bytes, plan->game == ORACLE_AGES ? "ZELDA NAYRU" : "ZELDA DIN");
    put_until(bytes, 0, REGION);
    put_u8(bytes, (uint8_t)plan->region);
    put_until(bytes, 0, IMAGE_SIZE_CODE);
    put_u8(bytes, size_code);
    put_until(bytes, 0, (size_t)2 * ORACLE_BANK_SIZE << size_code);
}

/* The code for the metatiles' dictionaries opens with that for their headers. */
static void store_code(oracle_workshop *shop) {
    enum { HEADERS_OPERAND = 9 };
    oracle_image *image = &shop->image;
    for (oracle_table table = 0; table < ORACLE_TABLE_COUNT; table++) {
        buffer code = oracle_loader(table, image->tables[table]);
        if (table == ORACLE_METATILE_DICTIONARIES) {
            set_le16(&code, HEADERS_OPERAND,
                     oracle_address(image->tables[ORACLE_METATILE_HEADERS]));
        }
        image->code[table] = oracle_store_beside(shop, table, code);
    }
}

oracle_workshop oracle_begin_image(oracle_plan plan) {
    oracle_workshop shop = {.image.plan = plan};
    rng random = {plan.seed};
    put_header(&shop.image.bytes, &plan, plan.retail != NULL ? RETAIL_SIZE_CODE : SMALL_SIZE_CODE);
    put_fill(&shop.taken, 0, shop.image.bytes.size);
    for (oracle_table table = 0; table < ORACLE_TABLE_COUNT; table++) {
        uint32_t offset = plan.retail != NULL ? plan.retail[table] : scatter(table, &random);
        shop.image.tables[table] = offset;
        memset(shop.taken.data + offset - TABLE_MARGIN, 1, TABLE_MARGIN + table_room(table));
    }
    if (plan.retail == NULL) {
        store_code(&shop);
    }
    return shop;
}

oracle_image oracle_end_image(oracle_workshop *shop) {
    buffer_free(&shop->taken);
    return shop->image;
}
