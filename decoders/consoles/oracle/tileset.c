/* Follows the games' own order of loading, in which each step may overwrite the one before. */
#include "oracle/tileset.h"

#include "shared/part.h"
#include "shared/rows.h"

enum { MORE_FOLLOW = 0x80, BANK_BITS = 0x3F };

/* ---- Palettes ------------------------------------------------------------------------------- */

enum { COMMON_PALETTES = 0x0F, FOR_SPRITES = 0x40, LEVEL_BITS = 5 };

static uint8_t widen_level(unsigned color, unsigned channel) {
    return level_widened(color >> (channel * LEVEL_BITS) & ((1U << LEVEL_BITS) - 1), LEVEL_BITS);
}

static rd_color widen_color(unsigned color) {
    return (rd_color){widen_level(color, 0), widen_level(color, 1), widen_level(color, 2), 255};
}

/* An entry's first byte holds its first palette in bits 3 to 5, and how many more below that. */
static void apply_palettes(const oracle_cartridge *rom, unsigned number, oracle_tileset *tileset) {
    rd_reader list = oracle_read_list(rom, ORACLE_PALETTE_HEADERS, number);
    for (unsigned flags = MORE_FOLLOW; flags & MORE_FOLLOW && rd_ok(&list);) {
        flags = rd_u8(&list);
        if (flags & FOR_SPRITES) {
            rd_skip(&list, 2);
            continue;
        }
        rd_reader colors = oracle_follow_into(rom, &list, ORACLE_PALETTE_BANK);
        unsigned first = flags / ORACLE_PALETTES % ORACLE_PALETTES;
        uint64_t end = rd_min(first + flags % ORACLE_PALETTES + 1, ORACLE_PALETTES);
        for (size_t i = first * ORACLE_PALETTE_COLORS; i < end * ORACLE_PALETTE_COLORS; i++) {
            tileset->colors[i] = widen_color(rd_u16le(&colors));
        }
    }
}

/* ---- Graphics ------------------------------------------------------------------------------- */

enum {
    GRAPHICS_ENTRY_SIZE = 6,
    METHOD_SHIFT = 6,
    ENTRY_TILES_MAX = 128,
    TILE_MEMORY_START = 0x8000,
    TILESET_MEMORY_BANK = 1 /* a destination's low nibble */
};

/* Applies one entry, and tells whether another follows. */
static bool apply_graphics(const oracle_cartridge *rom, rd_reader *in, oracle_tileset *tileset) {
    rd_reader entry = *in;
    unsigned method_and_bank = rd_u8(in);
    unsigned address = rd_u16be(in);
    unsigned destination = rd_u16be(in);
    unsigned last = rd_u8(in);
    size_t size = (last % ENTRY_TILES_MAX + 1) * ORACLE_TILE_BYTES;
    size_t start = (size_t)destination - TILESET_MEMORY_BANK - TILE_MEMORY_START;
    /* Other entries fill the tile maps, the sprites' memory or work memory. */
    if (start % ORACLE_TILE_BYTES == 0 && start < ORACLE_TILE_MEMORY && rd_spend(in->job, size)) {
        rd_reader stream = oracle_read_far(rom, &entry, method_and_bank & BANK_BITS, address);
        oracle_unpack_tiles(&stream, (oracle_method)(method_and_bank >> METHOD_SHIFT),
                            tileset->tile_memory + start,
                            (size_t)rd_min(size, ORACLE_TILE_MEMORY - start));
    }
    return last & MORE_FOLLOW && rd_ok(in);
}

static void apply_main_graphics(const oracle_cartridge *rom, unsigned number,
                                oracle_tileset *tileset) {
    rd_reader list = oracle_read_list(rom, ORACLE_GFX_HEADERS, number);
    for (bool has_more = true; has_more;) {
        has_more = apply_graphics(rom, &list, tileset);
    }
}

/* Such a list may end in a zero and the number of a palette list. */
static void apply_unique_graphics(const oracle_cartridge *rom, unsigned number,
                                  oracle_tileset *tileset) {
    rd_reader list = oracle_read_list(rom, ORACLE_UNIQUE_GFX, number);
    while (!rd_accept(&list, RD_LITERAL("\0"))) {
        if (!apply_graphics(rom, &list, tileset)) {
            return;
        }
    }
    apply_palettes(rom, rd_u8(&list) % MORE_FOLLOW, tileset);
}

/* ---- Animation ------------------------------------------------------------------------------ */

enum { NO_ANIMATION = 0xFF, TRACKS = 4, JUMP = 0xFF };

/* A frame is a duration and the number of a graphics entry. A jump always leads backwards. */
static unsigned next_frame(rd_reader *track) {
    if (rd_u8(track) == JUMP) {
        uint64_t operand = rd_tell(track);
        unsigned distance = 256U - rd_u8(track);
        if (distance > operand || !rd_seek(track, operand - distance) || rd_u8(track) == JUMP) {
            rd_fail(track, RD_CORRUPT, "a jump in its animation leads to no frame");
        }
    }
    return rd_u8(track);
}

/* Water, lava and flowers have no other graphics than their frames. */
static void apply_animation(const oracle_cartridge *rom, unsigned number, oracle_tileset *tileset) {
    static const unsigned steps_on_entering[] = {[ORACLE_SEASONS] = 1, [ORACLE_AGES] = 3};
    rd_reader group = oracle_read_list(rom, ORACLE_ANIMATION_GROUPS, number);
    unsigned present = rd_u8(&group);
    rd_reader tracks[TRACKS];
    size_t count = 0;
    for (unsigned i = 0; i < TRACKS; i++) {
        if (present >> i & 1) {
            rd_reader pointer = rd_at(&group, rd_tell(&group) + 2 * i);
            tracks[count++] = oracle_follow(&pointer);
        }
    }
    for (size_t turn = 0; turn < count * steps_on_entering[rom->game]; turn++) {
        unsigned frame = next_frame(&tracks[turn % count]);
        rd_reader entry = oracle_read_table(rom, ORACLE_ANIMATION_GFX, frame * GRAPHICS_ENTRY_SIZE);
        apply_graphics(rom, &entry, tileset);
    }
}

/* ---- Metatiles ------------------------------------------------------------------------------ */

enum { WIDE_COPIES = 0x80, PART_SIZE = 3, PART_POINTERS_SIZE = 4 };

/* Gives each metatile's place in the table of parts that all tilesets share. */
static void read_part_numbers(const oracle_cartridge *rom, unsigned number, uint8_t *words) {
    rd_reader header = oracle_read_list(rom, ORACLE_METATILE_HEADERS, number);
    rd_reader about = oracle_read_list(rom, ORACLE_METATILE_DICTIONARIES, rd_u8(&header));
    unsigned bank = rd_u8(&header);
    rd_reader stream = oracle_read_far(rom, &header, bank, rd_u16be(&header));
    unsigned flags = rd_u8(&about);
    rd_reader dictionary = oracle_read_far(rom, &about, flags & BANK_BITS, rd_u16be(&about));
    oracle_unpack_metatiles(&stream, &dictionary, flags & WIDE_COPIES, words, 2 * ORACLE_METATILES);
}

static void read_quarters(const rd_reader *table, unsigned index, uint8_t quarters[4]) {
    rd_reader in = rd_at(table, 4 * index);
    rd_bytes(&in, quarters, 4);
}

/* A part is two 12-bit indices, whose high nibbles share its middle byte. The pointers to the two
 * tables that they index come just before the parts. */
static void read_metatiles(const oracle_cartridge *rom, unsigned number, oracle_tileset *tileset) {
    uint8_t words[2 * ORACLE_METATILES] = {0};
    read_part_numbers(rom, number, words);
    uint32_t start = oracle_locate(rom, ORACLE_METATILE_PARTS);
    rd_reader parts = rd_from(&rom->image, start - PART_POINTERS_SIZE);
    rd_reader tiles = oracle_follow_into(rom, &parts, ORACLE_METATILE_PARTS);
    rd_reader attributes = oracle_follow_into(rom, &parts, ORACLE_METATILE_PARTS);
    for (size_t i = 0; i < ORACLE_METATILES && rd_ok(&parts); i++) {
        uint8_t part[PART_SIZE];
        rd_seek(&parts, PART_POINTERS_SIZE + PART_SIZE * (size_t)rd_le16(words + 2 * i));
        rd_bytes(&parts, part, sizeof part);
        read_quarters(&tiles, part[0] | (part[1] & 0xF0U) << 4, tileset->metatiles[i].tiles);
        read_quarters(&attributes, part[2] | (part[1] & 0x0FU) << 8,
                      tileset->metatiles[i].attributes);
    }
}

/* The outdoors of the past share their metatiles with the present, but have red cliffs. */
static void redden_cliffs(const oracle_recipe *recipe, oracle_tileset *tileset) {
    enum { IN_THE_PAST = 0x80, MAKU_TREE = 0x26, FIRST = 0x40, END = 0x80, CLIFF_PALETTE = 6 };
    if (!(recipe->flags & IN_THE_PAST) || recipe->collisions != 0 || recipe->number == MAKU_TREE) {
        return;
    }
    for (size_t quarter = 4 * FIRST; quarter < 4 * END; quarter++) {
        uint8_t *attribute = &tileset->metatiles[quarter / 4].attributes[quarter % 4];
        if ((*attribute & ORACLE_PALETTE_BITS) == CLIFF_PALETTE) {
            *attribute -= CLIFF_PALETTE;
        }
    }
}

bool oracle_load_tileset(const oracle_cartridge *rom, const oracle_recipe *recipe,
                         oracle_tileset *tileset) {
    memset(tileset, 0, sizeof *tileset);
    for (size_t i = 0; i < ORACLE_COLORS; i++) {
        tileset->colors[i] = widen_color(0);
    }
    apply_palettes(rom, COMMON_PALETTES, tileset);
    apply_main_graphics(rom, recipe->main_graphics, tileset);
    apply_palettes(rom, recipe->palettes, tileset);
    if (recipe->unique_graphics != 0) {
        apply_unique_graphics(rom, recipe->unique_graphics, tileset);
    }
    if (recipe->animation != NO_ANIMATION) {
        apply_animation(rom, recipe->animation, tileset);
    }
    read_metatiles(rom, recipe->metatiles, tileset);
    if (rom->game == ORACLE_AGES) {
        redden_cliffs(recipe, tileset);
    }
    return part_settle(&rom->image, "tileset %02x", recipe->number);
}
