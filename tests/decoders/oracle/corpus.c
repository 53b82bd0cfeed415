#include "support/corpus.h"
#include "encoders/oracle/cartridge.h"
#include "encoders/oracle/room.h"
#include "support/variants.h"

#include <retrodec/text.h>

static buffer drawn_room(oracle_mode mode, unsigned number) {
    uint8_t dictionary[ORACLE_DICTIONARY_SIZE];
    uint8_t tiles[ORACLE_LARGE_BYTES];
    oracle_draw_dictionary(dictionary);
    oracle_draw_room(tiles, mode == ORACLE_DICTIONARY, number);
    return oracle_room_file(mode, tiles, dictionary);
}

static void add_rooms(corpus *out) {
    static const char *const paths[] = {"rooms/room0000.cmp", "rooms/room0001.cmp",
                                        "rooms/room0002.cmp", "rooms/room0503.cmp"};
    for (unsigned mode = 0; mode < RD_COUNT(paths); mode++) {
        add_file(out, "oracle-room", paths[mode], drawn_room((oracle_mode)mode, mode));
    }
    buffer dictionary = {0};
    put_fill(&dictionary, 0, ORACLE_DICTIONARY_SIZE);
    oracle_draw_dictionary(dictionary.data);
    add_file(out, NULL, "rooms/dictionary5.bin", dictionary);
}

static void add_room_seeds(corpus *out) {
    static const char *const variants[][2] = {
        {"rooms/bare.bin", "mode=dictionary offset=1 dictionary=dictionary5.bin"},
        {"rooms/nameless.bin", NULL},
        {"rooms/room04aF.cmp", NULL},
        {"rooms/room0504.cmp", "dictionary_offset=4000"},
        {"rooms/room0505.cmp", "dictionary_offset=5000"},
        {"rooms/room0506.cmp", "offset=500"},
        {"rooms/room0507.cmp", "offset=1"},
        {"rooms/room05xy.cmp", NULL},
    };
    for (size_t i = 0; i < RD_COUNT(variants); i++) {
        add_seed(out, "oracle-room", variants[i][0], variants[i][1],
                 drawn_room(ORACLE_DICTIONARY, 4));
    }
    buffer cut = drawn_room(ORACLE_COMMON8, 5);
    cut.size /= 2;
    add_seed(out, "oracle-room", "rooms/room0010.cmp", NULL, cut);
    buffer padded = drawn_room(ORACLE_COMMON16, 6);
    put_bytes(&padded, RD_LITERAL("\0\x1A"));
    add_seed(out, "oracle-room", "rooms/room0011.cmp", NULL, padded);
}

static void add_rom_seed(corpus *out, const char *name, const char *options, buffer bytes) {
    rd_text path = rd_print("seeds/%s.gbc", name);
    add_seed(out, "oracle-rom", path.chars, options, bytes);
}

/* Each has one byte changed, in a table or in the list that one of its pointers leads to. */
static void add_altered_roms(corpus *out, oracle_plan plan) {
    enum { ITSELF = -1 };
    static const struct {
        oracle_table table;
        int list;
        uint8_t offset, value;
        const char *options;
    } changes[] = {
        {ORACLE_TILESETS, ITSELF, 1, 0x81, "room=0x077"},
        {ORACLE_TILESETS, ITSELF, 2, 0, "room=0x077"},
        {ORACLE_TILESETS, ITSELF, 7, 0xFF, "room=0x077"},
        {ORACLE_TILESETS, ITSELF, 3, 9, NULL},
        {ORACLE_LAYOUT_GROUPS, ITSELF, 0, 2, NULL},
        {ORACLE_LAYOUT_GROUPS, ITSELF, 9, 0, "room=0x404"},
        {ORACLE_GFX_HEADERS, 1, 20, 0, "room=0x077"},
        {ORACLE_UNIQUE_GFX, 1, 5, 0, "room=0x077"},
        {ORACLE_DUNGEONS, ITSELF, 1, 0x40, NULL},
        {ORACLE_DUNGEONS, 0, 0, 0, NULL},
        {ORACLE_DUNGEONS, 0, 2, 0, NULL},
        {ORACLE_DUNGEONS, 0, 3, 99, NULL},
        {ORACLE_WARP_SOURCES, 0, 3, 0, NULL},
        {ORACLE_CHESTS, ITSELF, 1, 0, NULL},
    };
    for (size_t i = 0; i < RD_COUNT(changes); i++) {
        oracle_image image = oracle_build_island(plan);
        uint32_t start = changes[i].list == ITSELF ? image.tables[changes[i].table]
                                                   : oracle_list_offset(&image, changes[i].table,
                                                                        (unsigned)changes[i].list);
        image.bytes.data[start + changes[i].offset] = changes[i].value;
        rd_text name = rd_print("altered-%02u", (unsigned)i);
        add_rom_seed(out, name.chars, changes[i].options, image.bytes);
    }
}

static void add_roms(corpus *out) {
    oracle_plan seasons = {.game = ORACLE_SEASONS, .region = 'E', .seed = 1};
    oracle_plan ages = {.game = ORACLE_AGES, .region = 'J', .seed = 2, .has_narrow_copies = true};
    add_file(out, "oracle-rom", "island.gbc", oracle_build_island(seasons).bytes);
    add_rom_seed(out, "winter", "room=0x077 season=winter", oracle_build_island(seasons).bytes);
    add_altered_roms(out, ages);

    ages.region = 'P';
    buffer copied = {0};
    put_fill(&copied, 0, 512);
    put_and_free(&copied, oracle_build_island(ages).bytes);
    add_rom_seed(out, "copier", "room=0x404", copied);

    ages.region = 'X';
    buffer cut = oracle_build_island(ages).bytes;
    cut.size = ORACLE_BANK_SIZE;
    add_rom_seed(out, "cut", NULL, cut);
}

CORPUS(oracle) {
    add_roms(out);
    add_rooms(out);
    add_room_seeds(out);
}
