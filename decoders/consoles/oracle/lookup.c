#include "oracle/lookup.h"

#include "shared/part.h"

enum { RECIPE_SIZE = 8, SEASONAL = 0xFF, COLLISION_BITS = 0x70, INDEX_BITS = 0x7F };

enum { LAYOUT_GROUP_SIZE = 8, KIND_LARGE = 0, KIND_SMALL = 1 };

/* A small room's word has its mode above its offset. A large room's is too high by a constant. */
enum { SMALL_OFFSET_BITS = 14, LARGE_OFFSET_BIAS = 0x200 };

bool oracle_group_is_distinct(const oracle_cartridge *rom, unsigned group) {
    uint16_t pointers[ORACLE_GROUP_COUNT];
    rd_reader in = oracle_read_table(rom, ORACLE_ROOM_TILESETS, 0);
    for (unsigned i = 0; i <= group; i++) {
        pointers[i] = rd_u16le(&in);
    }
    bool is_distinct = part_settle(&rom->image, "group %u", group);
    for (unsigned earlier = 0; earlier < group; earlier++) {
        is_distinct = is_distinct && pointers[earlier] != pointers[group];
    }
    return is_distinct;
}

static oracle_recipe read_recipe(const oracle_cartridge *rom, unsigned tileset,
                                 oracle_season season) {
    oracle_recipe recipe = {.number = (uint8_t)tileset};
    rd_reader in = oracle_read_table(rom, ORACLE_TILESETS, tileset * RECIPE_SIZE);
    if (rom->game == ORACLE_SEASONS && rd_accept(&in, &(uint8_t){SEASONAL}, 1)) {
        recipe.is_seasonal = true;
        recipe.season = season;
        in = oracle_follow(&in);
        rd_skip(&in, season * RECIPE_SIZE);
    }
    recipe.collisions = rd_u8(&in) & COLLISION_BITS;
    recipe.flags = rd_u8(&in);
    recipe.unique_graphics = rd_u8(&in) & INDEX_BITS;
    recipe.main_graphics = rd_u8(&in);
    recipe.palettes = rd_u8(&in);
    recipe.metatiles = rd_u8(&in);
    recipe.layout_group = rd_u8(&in);
    recipe.animation = rd_u8(&in);
    return recipe;
}

bool oracle_find_recipe(const oracle_cartridge *rom, unsigned tileset, oracle_season season,
                        oracle_recipe *recipe) {
    *recipe = read_recipe(rom, tileset, season);
    return part_settle(&rom->image, "tileset %02x", tileset);
}

static rd_reader follow_far(const oracle_cartridge *rom, rd_reader *in) {
    rd_reader pointer = *in;
    unsigned bank = rd_u8(in);
    return oracle_read_far(rom, &pointer, bank, rd_u16le(in));
}

static void read_small(rd_reader table, rd_reader base, unsigned number, oracle_layout *layout) {
    rd_skip(&table, 2 * number);
    unsigned word = rd_u16le(&table);
    oracle_mode mode = (oracle_mode)rd_min(word >> SMALL_OFFSET_BITS, ORACLE_COMMON16);
    rd_skip(&base, word % (1U << SMALL_OFFSET_BITS));
    oracle_read_layout(&base, mode, NULL, layout);
}

/* The table opens with the dictionary. */
static void read_large(const oracle_cartridge *rom, rd_reader table, rd_reader base,
                       unsigned number, oracle_layout *layout) {
    rd_reader word = rd_at(&table, ORACLE_DICTIONARY_SIZE + 2 * number);
    uint64_t offset = base.start - rom->image.start + rd_u16le(&word) - LARGE_OFFSET_BIAS;
    rd_reader stream = rd_at(&rom->image, offset);
    oracle_read_layout(&stream, ORACLE_DICTIONARY, &table, layout);
}

static void read_layout(const oracle_cartridge *rom, unsigned layout_group, unsigned number,
                        oracle_layout *layout) {
    rd_reader in = oracle_read_table(rom, ORACLE_LAYOUT_GROUPS, layout_group * LAYOUT_GROUP_SIZE);
    unsigned kind = rd_u8(&in);
    if (kind != KIND_SMALL && kind != KIND_LARGE) {
        rd_fail(&in, RD_CORRUPT, "layout group %u is of the unknown kind %u", layout_group, kind);
    }
    rd_reader table = follow_far(rom, &in);
    rd_reader base = follow_far(rom, &in);
    if (kind == KIND_SMALL) {
        read_small(table, base, number, layout);
    } else if (rd_ok(&in)) {
        read_large(rom, table, base, number, layout);
    }
}

bool oracle_find_room(const oracle_cartridge *rom, unsigned id, oracle_season season,
                      oracle_room *room) {
    unsigned number = id % ORACLE_GROUP_ROOMS;
    rd_reader tilesets = oracle_read_list(rom, ORACLE_ROOM_TILESETS, id / ORACLE_GROUP_ROOMS);
    rd_skip(&tilesets, number);
    room->recipe = read_recipe(rom, rd_u8(&tilesets) & INDEX_BITS, season);
    read_layout(rom, room->recipe.layout_group, number, &room->layout);
    return part_settle(&rom->image, "room %03x", id);
}
