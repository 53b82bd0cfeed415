/* Where the chests are, and what each holds. */
#include "oracle/chests.h"

#include "shared/part.h"

/* A chest's bytes. */
enum { POSITION, ROOM, TREASURE, SUBID, CHEST_SIZE };

enum { END_MARK = 0xFF, TREASURE_SIZE = 4, HAS_VARIANTS = 0x80, TREASURE_RING = 0x2D };

static const char *const ring_names[] = {
    "Friendship", "Power L-1", "Power L-2",  "Power L-3", "Armor L-1", "Armor L-2",  "Armor L-3",
    "Red",        "Blue",      "Green",      "Cursed",    "Expert's",  "Blast",      "Rang L-1",
    "GBA Time",   "Maple's",   "Steadfast",  "Pegasus",   "Toss",      "Heart L-1",  "Heart L-2",
    "Swimmer's",  "Charge",    "Light L-1",  "Light L-2", "Bomber's",  "Green Luck", "Blue Luck",
    "Gold Luck",  "Red Luck",  "Green Holy", "Blue Holy", "Red Holy",  "Snowshoe",   "Roc's",
    "Quicksand",  "Red Joy",   "Blue Joy",   "Gold Joy",  "Green Joy", "Discovery",  "Rang L-2",
    "Octo",       "Moblin",    "Like Like",  "Subrosian", "First Gen", "Spin",       "Bombproof",
    "Energy",     "Dbl. Edge", "GBA Nature", "Slayer's",  "Rupee",     "Victory",    "Sign",
    "100th",      "Whisp",     "Gasha",      "Peace",     "Zora",      "Fist",       "Whimsical",
    "Protection"};

/* The amount, level or ring. A treasure with variants points to a table of them. */
static unsigned read_parameter(const oracle_cartridge *rom, unsigned treasure, unsigned subid) {
    rd_reader in = oracle_read_table(rom, ORACLE_TREASURES, treasure * TREASURE_SIZE);
    if (rd_u8(&in) & HAS_VARIANTS) {
        in = oracle_follow(&in);
        rd_skip(&in, subid * TREASURE_SIZE + 1);
    }
    return rd_u8(&in);
}

static void put_chest(rd_node list, const uint8_t chest[CHEST_SIZE], unsigned parameter) {
    rd_node record = rd_put_record(list, NULL);
    rd_put_number(record, "room", chest[ROOM]);
    rd_put_number(record, "position", chest[POSITION]);
    rd_put_number(record, "treasure", chest[TREASURE]);
    rd_put_number(record, "subid", chest[SUBID]);
    rd_put_number(record, "parameter", parameter);
    if (chest[TREASURE] == TREASURE_RING && parameter < RD_COUNT(ring_names)) {
        rd_put_string(record, "ring", ring_names[parameter]);
    }
}

static bool put_group(const oracle_cartridge *rom, unsigned group, rd_node document) {
    rd_text key = rd_print("group_%u", group);
    rd_node list = rd_put_list(document, key.chars);
    rd_reader in = oracle_read_list(rom, ORACLE_CHESTS, group);
    while (rd_ok(&in) && !rd_accept(&in, &(uint8_t){END_MARK}, 1)) {
        uint8_t chest[CHEST_SIZE];
        rd_bytes(&in, chest, sizeof chest);
        unsigned parameter = read_parameter(rom, chest[TREASURE], chest[SUBID]);
        if (rd_ok(&in)) {
            put_chest(list, chest, parameter);
        }
    }
    return part_settle(&rom->image, "the chests of group %u", group);
}

void oracle_save_chests(const oracle_cartridge *rom) {
    rd_node document = rd_facts(rom->image.job);
    unsigned valid_lists = 0;
    for (unsigned group = 0; group < ORACLE_GROUP_COUNT; group++) {
        valid_lists += put_group(rom, group, document);
    }
    if (valid_lists > 0) {
        rd_save_facts(document, "chests.json");
    }
}
