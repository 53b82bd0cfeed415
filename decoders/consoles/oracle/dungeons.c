/* A dungeon is a run of floors, each of which arranges rooms of group 4 or 5 in a grid. */
#include "oracle/dungeons.h"

#include "shared/part.h"

enum { DUNGEONS_MAX = 16, FLOORS_MAX = 16 /* the tallest real one has 5 */ };

/* A dungeon names its group by the page of memory that holds that group's room flags. */
enum { FLAGS_OF_GROUP_0 = 0xC5 };

typedef struct dungeon {
    unsigned group;
    unsigned first_floor, floors;
    unsigned base_floor; /* the lowest one's name: 0 is B3, 3 is 1F */
} dungeon;

/* The table of pointers ends where its first dungeon begins. */
static unsigned count_dungeons(const oracle_cartridge *rom) {
    rd_reader table = oracle_read_table(rom, ORACLE_DUNGEONS, 0);
    rd_reader first = oracle_read_list(rom, ORACLE_DUNGEONS, 0);
    if (rd_tell(&first) <= rd_tell(&table)) {
        rd_fail(&table, RD_CORRUPT, "the first does not follow their table");
    }
    uint64_t count = rd_min((rd_tell(&first) - rd_tell(&table)) / 2, DUNGEONS_MAX);
    return part_settle(&rom->image, "the dungeons") ? (unsigned)count : 0;
}

static bool find_dungeon(const oracle_cartridge *rom, unsigned number, dungeon *found) {
    rd_reader in = oracle_read_list(rom, ORACLE_DUNGEONS, number);
    rd_reader start = in;
    found->group = (unsigned)rd_u8(&in) - FLAGS_OF_GROUP_0;
    rd_skip(&in, 1);
    found->first_floor = rd_u8(&in);
    found->floors = rd_u8(&in);
    found->base_floor = rd_u8(&in);
    if (found->group != 4 && found->group != 5) {
        rd_fail(&start, RD_CORRUPT, "it lies in neither group 4 nor group 5");
    }
    if (found->floors > FLOORS_MAX) {
        rd_fail(&start, RD_CORRUPT, "it claims %u floors, and at most %d are drawn", found->floors,
                FLOORS_MAX);
    }
    return part_settle(&rom->image, "dungeon %u", number);
}

void oracle_describe_dungeons(const oracle_cartridge *rom, rd_node list) {
    unsigned count = count_dungeons(rom);
    for (unsigned number = 0; number < count; number++) {
        dungeon found;
        if (!find_dungeon(rom, number, &found)) {
            rd_put_null(list, NULL);
            continue;
        }
        rd_node entry = rd_put_record(list, NULL);
        rd_put_number(entry, "group", found.group);
        rd_put_number(entry, "floors", found.floors);
        rd_put_number(entry, "base_floor", found.base_floor);
    }
}

static void save_floors(const oracle_cartridge *rom, oracle_atlas *atlas, unsigned number,
                        const dungeon *found) {
    for (unsigned floor = 0; floor < found->floors; floor++) {
        uint8_t rooms[ORACLE_FLOOR_ROOMS];
        uint32_t offset = (found->first_floor + floor) * ORACLE_FLOOR_ROOMS;
        rd_reader in = oracle_read_table(rom, ORACLE_DUNGEON_FLOORS, offset);
        rd_bytes(&in, rooms, sizeof rooms);
        if (part_settle(&rom->image, "floor %u of dungeon %u", floor, number)) {
            rd_text stem = rd_print("dungeons/%02u-%u", number, floor);
            oracle_save_floor(atlas, found->group, rooms, stem.chars);
        }
    }
}

void oracle_save_dungeons(const oracle_cartridge *rom, oracle_atlas *atlas) {
    unsigned count = count_dungeons(rom);
    for (unsigned number = 0; number < count; number++) {
        dungeon found;
        if (find_dungeon(rom, number, &found)) {
            save_floors(rom, atlas, number, &found);
        }
    }
}
