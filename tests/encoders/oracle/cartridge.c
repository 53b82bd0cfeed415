#include "encoders/oracle/cartridge.h"

#include "encoders/oracle/room.h"
#include "encoders/oracle/tiles.h"
#include "support/variants.h"

enum { MORE = 0x80, END = 0xFF };

#define BYTE_LIST(...) copy_of((const uint8_t[]){__VA_ARGS__}, sizeof(uint8_t[]){__VA_ARGS__})

static void store_table(oracle_workshop *shop, oracle_table table, uint32_t offset, buffer bytes) {
    oracle_store_at(shop, shop->image.tables[table] + offset, bytes);
}

/* Makes a range of a table's pointers repeat the one before. */
static void repeat_pointer(oracle_workshop *shop, oracle_table table, size_t first, size_t end) {
    uint8_t *pointers = shop->image.bytes.data + shop->image.tables[table];
    for (size_t i = first; i < end; i++) {
        memcpy(pointers + 2 * i, pointers + 2 * (i - 1), 2);
    }
}

static void put_address_beside(buffer *out, oracle_workshop *shop, oracle_table table,
                               buffer bytes) {
    put_le16(out, oracle_address(oracle_store_beside(shop, table, bytes)));
}

/* ---- Rooms ---------------------------------------------------------------------------------- */

enum { FIELD_LAYOUTS, HALL_LAYOUTS };

static void store_layout_group(oracle_workshop *shop, unsigned number, buffer table,
                               buffer streams) {
    buffer record = BYTE_LIST(number == FIELD_LAYOUTS);
    uint32_t table_offset = oracle_store_far(shop, table);
    uint32_t base_offset = oracle_store_far(shop, streams);
    put_le24(&record, oracle_address(table_offset) << 8 | table_offset / ORACLE_BANK_SIZE);
    put_le24(&record, oracle_address(base_offset) << 8 | base_offset / ORACLE_BANK_SIZE);
    store_table(shop, ORACLE_LAYOUT_GROUPS, 8 * number, record);
}

/* The mode bits take all four values, of which 3 acts as 2. */
static void store_fields(oracle_workshop *shop, const oracle_world *world) {
    buffer table = {0};
    buffer streams = {0};
    for (size_t room = 0; room < ORACLE_GROUP_ROOMS; room++) {
        size_t mode = room % 16 == 0 ? ORACLE_RAW : 1 + room % 3;
        put_le16(&table, mode << 14 | streams.size);
        oracle_put_room(&streams, (oracle_mode)rd_min(mode, 2), world->fields[room], NULL);
    }
    store_layout_group(shop, FIELD_LAYOUTS, table, streams);
}

static void store_halls(oracle_workshop *shop, const oracle_world *world) {
    buffer table = copy_of(world->halls[0], ORACLE_LARGE_BYTES);
    buffer streams = {0};
    size_t starts[WORLD_HALLS];
    put_until(&table, 0, ORACLE_DICTIONARY_SIZE);
    for (size_t hall = 0; hall < WORLD_HALLS; hall++) {
        starts[hall] = streams.size;
        oracle_put_room(&streams, ORACLE_DICTIONARY, world->halls[hall], table.data);
    }
    for (size_t room = 0; room < ORACLE_GROUP_ROOMS; room++) {
        put_le16(&table, starts[room % WORLD_HALLS] + 0x200);
    }
    store_layout_group(shop, HALL_LAYOUTS, table, streams);
}

/* Bit 7 is no part of a tileset's number. */
static void store_room_tilesets(oracle_workshop *shop) {
    buffer fields = {0};
    buffer halls = {0};
    for (unsigned room = 0; room < ORACLE_GROUP_ROOMS; room++) {
        put_u8(&fields, FIELD_TILESET | room % 2 << 7);
        put_u8(&halls, room == SMALL_ROOM_AMONG_HALLS ? FIELD_TILESET : HALL_TILESET);
    }
    oracle_store_list(shop, ORACLE_ROOM_TILESETS, 0, fields);
    repeat_pointer(shop, ORACLE_ROOM_TILESETS, 1, 4);
    oracle_store_list(shop, ORACLE_ROOM_TILESETS, 4, halls);
    repeat_pointer(shop, ORACLE_ROOM_TILESETS, 5, ORACLE_GROUP_COUNT);
}

static void store_dungeon(oracle_workshop *shop) {
    static const uint8_t floors[2][8][8] = {
        {[3] = {0, 0, 0, 11},
         [4] = {0, 13, 9, 10, 14},
         [5] = {0, 0, 7, 8, 15, 16},
         [6] = {0, 0, 6, 5},
         [7] = {0, 0, 0, DUNGEON_ENTRANCE}},
        {[2] = {0, 0, 0, 23, 24}, [3] = {0, 0, 21, 20, 22}, [4] = {0, 0, 0, 25}}};
    buffer table = {0};
    put_le16(&table, oracle_address(shop->image.tables[ORACLE_DUNGEONS] + 2));
    put_and_free(&table, BYTE_LIST(0xC9, 0, 1, 2, 2));
    store_table(shop, ORACLE_DUNGEONS, 0, table);
    store_table(shop, ORACLE_DUNGEON_FLOORS, sizeof floors[0], copy_of(floors, sizeof floors));
}

/* ---- Tilesets ------------------------------------------------------------------------------- */

/* Only a later step of loading gives these their right graphics. */
enum { STEPPED_TILE = 4, LOOPED_TILE = 5, UNIQUE_TILE = 6, WRONG = 0x5A };

enum { COMMON_PALETTES = 0x0F, LAST_PALETTES = ORACLE_SEASON_COUNT };

static void put_palettes(buffer *list, oracle_workshop *shop, const uint16_t *colors,
                         unsigned first, unsigned count, unsigned more) {
    buffer words = {0};
    for (unsigned i = 4 * first; i < 4 * (first + count); i++) {
        put_le16(&words, colors[i]);
    }
    put_u8(list, more | first << 3 | (count - 1));
    put_address_beside(list, shop, ORACLE_PALETTE_BANK, words);
}

/* Palette 0 comes from the common list, and palette 7 from the unique graphics. */
static void store_palettes(oracle_workshop *shop, const oracle_world *world) {
    buffer common = {0};
    put_palettes(&common, shop, world->colors[ORACLE_SPRING], 0, 8, 0);
    oracle_store_list(shop, ORACLE_PALETTE_HEADERS, COMMON_PALETTES, common);
    for (unsigned season = 0; season < ORACLE_SEASON_COUNT; season++) {
        buffer most = BYTE_LIST(MORE | 0x40, 0, 0); /* for sprites */
        buffer last = {0};
        put_palettes(&most, shop, world->colors[season], 1, 2, MORE);
        put_palettes(&most, shop, world->colors[season], 3, 4, 0);
        put_palettes(&last, shop, world->colors[season], 7, 1, 0);
        oracle_store_list(shop, ORACLE_PALETTE_HEADERS, season, most);
        oracle_store_list(shop, ORACLE_PALETTE_HEADERS, LAST_PALETTES + season, last);
    }
}

static void put_graphics(buffer *list, oracle_workshop *shop, oracle_method method, unsigned tile,
                         rd_span bytes, unsigned more) {
    uint32_t offset = oracle_store_far(shop, oracle_pack_tiles(method, bytes.data, bytes.size));
    put_u8(list, method << 6 | offset / ORACLE_BANK_SIZE);
    put_be16(list, oracle_address(offset));
    put_be16(list, (tile < 128 ? 0x9001 : 0x8001) + ORACLE_TILE_BYTES * tile);
    put_u8(list, more | (bytes.size / ORACLE_TILE_BYTES - 1));
}

/* The last two entries aim at other memory, from a source that does not exist. */
static void store_graphics(oracle_workshop *shop, const oracle_world *world) {
    enum { SHARE = WORLD_TILES / 4 };
    uint8_t tiles[WORLD_TILES][ORACLE_TILE_BYTES];
    buffer list = {0};
    memcpy(tiles, world->tiles, sizeof tiles);
    memset(tiles[STEPPED_TILE], WRONG, 3 * sizeof tiles[0]);
    for (oracle_method method = 0; method < 4; method++) {
        unsigned first = (3 - method) * SHARE;
        rd_span share = {(const uint8_t *)&tiles[first], SHARE * sizeof tiles[0]};
        put_graphics(&list, shop, method, first, share, MORE);
    }
    put_and_free(&list, BYTE_LIST(0, 0, 0, 0x90, 0x00, MORE, 0, 0, 0, 0xD0, 0x01, 0));
    oracle_store_list(shop, ORACLE_GFX_HEADERS, 1, list);
    for (unsigned season = 0; season < ORACLE_SEASON_COUNT; season++) {
        buffer unique = {0};
        rd_span tile = {world->tiles[UNIQUE_TILE], ORACLE_TILE_BYTES};
        put_graphics(&unique, shop, ORACLE_STORED, UNIQUE_TILE, tile, MORE);
        put_and_free(&unique, BYTE_LIST(0, (uint8_t)(MORE | (LAST_PALETTES + season))));
        oracle_store_list(shop, ORACLE_UNIQUE_GFX, 1 + season, unique);
    }
}

/* One track is right only after the game's own number of steps, the other only if it loops. */
static void store_animation(oracle_workshop *shop, const oracle_world *world) {
    enum { RIGHT_STEPPED, WRONG_STEPPED, RIGHT_LOOPED, WRONG_LOOPED, FRAMES };
    buffer frames = {0};
    for (unsigned frame = 0; frame < FRAMES; frame++) {
        unsigned tile = frame < RIGHT_LOOPED ? STEPPED_TILE : LOOPED_TILE;
        uint8_t bytes[ORACLE_TILE_BYTES];
        memcpy(bytes, world->tiles[tile], sizeof bytes);
        bytes[0] ^= frame % 2 ? WRONG : 0;
        put_graphics(&frames, shop, ORACLE_STORED, tile, (rd_span){bytes, sizeof bytes}, 0);
    }
    store_table(shop, ORACLE_ANIMATION_GFX, 0, frames);
    buffer stepped =
        BYTE_LIST(9, WRONG_STEPPED, 9, WRONG_STEPPED, 9, WRONG_STEPPED, 9, WRONG_STEPPED);
    stepped.data[shop->image.plan.game == ORACLE_AGES ? 5 : 1] = RIGHT_STEPPED;
    buffer group = BYTE_LIST(0x83);
    put_address_beside(&group, shop, ORACLE_ANIMATION_GROUPS, stepped);
    put_address_beside(&group, shop, ORACLE_ANIMATION_GROUPS,
                       BYTE_LIST(9, RIGHT_LOOPED, 9, WRONG_LOOPED, END, 256 - 5));
    oracle_store_list(shop, ORACLE_ANIMATION_GROUPS, 1, group);
}

/* The indices start far enough up for each to have a high nibble of its own. */
static void store_parts(oracle_workshop *shop, const oracle_world *world) {
    enum { FIRST_TILES = 0x100, FIRST_ATTRIBUTES = 0x200 };
    buffer quarters = {0};
    buffer parts = {0};
    put_fill(&quarters, 0, 4 * FIRST_TILES);
    for (size_t i = 0; i < 2 * ORACLE_METATILES; i++) {
        const oracle_metatile *metatile = &world->metatiles[i % ORACLE_METATILES];
        put_bytes(&quarters, i < ORACLE_METATILES ? metatile->tiles : metatile->attributes, 4);
    }
    uint32_t offset = shop->image.tables[ORACLE_METATILE_PARTS];
    put_fill(&parts, 0, 4);
    for (unsigned i = 0; i < ORACLE_METATILES; i++) {
        put_le24(&parts, i << 16 | FIRST_TILES << 4 | FIRST_ATTRIBUTES | i);
    }
    oracle_store_at(shop, offset - 4, parts);
    uint32_t address = oracle_address(oracle_store_beside(shop, ORACLE_METATILE_PARTS, quarters));
    set_le32(&shop->image.bytes, offset - 4, address << 16 | address);
}

static void put_far_big_endian(buffer *out, unsigned flags, uint32_t offset) {
    put_u8(out, flags | offset / ORACLE_BANK_SIZE);
    put_be16(out, oracle_address(offset));
}

/* Metatile n is part n. The dictionary holds the first 160 of those words. */
static void store_metatiles(oracle_workshop *shop) {
    bool is_wide = !shop->image.plan.has_narrow_copies;
    buffer words = {0};
    buffer stream = {0};
    for (unsigned i = 0; i < ORACLE_METATILES; i++) {
        put_le16(&words, i);
    }
    rd_span dictionary = {words.data, 2 * 160};
    oracle_put_copies(&stream, words.data, words.size, dictionary, is_wide);
    words.size = dictionary.size;
    buffer about = {0};
    put_far_big_endian(&about, is_wide ? 0x80 : 0, oracle_store_far(shop, words));
    oracle_store_list(shop, ORACLE_METATILE_DICTIONARIES, 0, about);
    buffer header = BYTE_LIST(0);
    put_far_big_endian(&header, 0, oracle_store_far(shop, stream));
    oracle_store_list(shop, ORACLE_METATILE_HEADERS, 1, header);
}

static buffer recipe(uint8_t season, uint8_t layout_group) {
    return BYTE_LIST(0x0F, 0x01, MORE | (uint8_t)(1 + season), 1, season, 1, layout_group, 1);
}

static void store_recipes(oracle_workshop *shop) {
    store_table(shop, ORACLE_TILESETS, 8 * HALL_TILESET, recipe(ORACLE_SPRING, HALL_LAYOUTS));
    if (shop->image.plan.game == ORACLE_AGES) {
        store_table(shop, ORACLE_TILESETS, 8 * FIELD_TILESET, recipe(ORACLE_SPRING, FIELD_LAYOUTS));
        return;
    }
    buffer seasons = {0};
    for (unsigned season = 0; season < ORACLE_SEASON_COUNT; season++) {
        put_and_free(&seasons, recipe((uint8_t)season, FIELD_LAYOUTS));
    }
    buffer seasonal = BYTE_LIST(0xFF);
    put_address_beside(&seasonal, shop, ORACLE_TILESETS, seasons);
    store_table(shop, ORACLE_TILESETS, 8 * FIELD_TILESET, seasonal);
}

/* ---- Warps and chests ----------------------------------------------------------------------- */

/* They end at the table of sources if that shares their bank, else with the bank. */
static void store_destinations(oracle_workshop *shop) {
    uint32_t table = shop->image.tables[ORACLE_WARP_DESTINATIONS];
    uint32_t sources = shop->image.tables[ORACLE_WARP_SOURCES];
    uint32_t bank_end = (table / ORACLE_BANK_SIZE + 1) * ORACLE_BANK_SIZE;
    uint32_t end = sources / ORACLE_BANK_SIZE == table / ORACLE_BANK_SIZE ? sources : bank_end;
    buffer lists = BYTE_LIST(0x77, 0x34, 0x01, 0x78, 0x45, 0x01, DUNGEON_ENTRANCE, 0xFF, 0x93, 0);
    uint32_t start = oracle_store_at(shop, end - (uint32_t)lists.size, lists);
    for (unsigned group = 0; group < ORACLE_GROUP_COUNT; group++) {
        set_le16(&shop->image.bytes, table + 2 * group, oracle_address(start + group / 4 * 6));
    }
}

/* The first sub-list has no end of its own, and runs into the second. */
static void store_sources(oracle_workshop *shop) {
    buffer sublists = BYTE_LIST(0x00, 0x34, 0, 0x44, 0x00, 0x45, 0, 0x42, MORE, 0x46, 1, 0x08);
    uint32_t address = oracle_address(oracle_store_beside(shop, ORACLE_WARP_SOURCES, sublists));
    buffer fields = {0};
    put_le32(&fields, address << 16 | 0x7740);
    put_le32(&fields, (address + 4) << 16 | 0x7840);
    put_u8(&fields, END);
    oracle_store_list(shop, ORACLE_WARP_SOURCES, 0, fields);
    oracle_store_list(shop, ORACLE_WARP_SOURCES, 1, BYTE_LIST(END));
    repeat_pointer(shop, ORACLE_WARP_SOURCES, 2, 4);
    oracle_store_list(shop, ORACLE_WARP_SOURCES, 4, BYTE_LIST(MORE | 4, DUNGEON_ENTRANCE, 0, 0x03));
    repeat_pointer(shop, ORACLE_WARP_SOURCES, 5, ORACLE_GROUP_COUNT);
}

static void store_chests(oracle_workshop *shop) {
    enum { PLAIN = 0x05, RING = 0x2D };
    buffer rings = BYTE_LIST(0x80);
    put_address_beside(&rings, shop, ORACLE_TREASURES, BYTE_LIST(0, 0xFF, 0, 0, 0, 0x15, 0, 0));
    store_table(shop, ORACLE_TREASURES, 4 * RING, rings);
    store_table(shop, ORACLE_TREASURES, 4 * PLAIN, BYTE_LIST(0x38, 2, 0, 0));
    oracle_store_list(
        shop, ORACLE_CHESTS, 0,
        BYTE_LIST(0x11, 0x77, PLAIN, 9, 0x22, 0x78, RING, 0, 0x33, 0x79, RING, 1, END));
    oracle_store_list(shop, ORACLE_CHESTS, 1, BYTE_LIST(END));
    repeat_pointer(shop, ORACLE_CHESTS, 2, ORACLE_GROUP_COUNT);
}

oracle_image oracle_build(const oracle_world *world, oracle_plan plan) {
    oracle_workshop shop = oracle_begin_image(plan);
    store_destinations(&shop);
    store_parts(&shop, world);
    store_room_tilesets(&shop);
    store_recipes(&shop);
    store_dungeon(&shop);
    store_palettes(&shop, world);
    store_sources(&shop);
    store_chests(&shop);
    store_fields(&shop, world);
    store_halls(&shop, world);
    store_metatiles(&shop);
    store_graphics(&shop, world);
    store_animation(&shop, world);
    return oracle_end_image(&shop);
}

oracle_image oracle_build_island(oracle_plan plan) {
    static oracle_world world;
    oracle_draw_world(&world);
    return oracle_build(&world, plan);
}
