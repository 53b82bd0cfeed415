/* Doors, stairs and screen edges that lead elsewhere: each source names a destination. */
#include "oracle/warps.h"

#include "shared/part.h"

/* A source's bytes. In one that points to a sub-list, the pointer takes the last two. */
enum { FLAGS, KEY, INDEX, EXIT, SOURCE_SIZE };

enum { IS_LAST = 0x80, IS_POINTER = 0x40, EDGE_BITS = 0x0F, END_MARK = 0xFF };

enum { DESTINATION_SIZE = 3, DESTINATIONS_MAX = 256 };

/* Rooms can share a sub-list, so a bank could describe millions. This is what it could spell out.
 */
enum { GROUP_SOURCES_MAX = ORACLE_BANK_SIZE / SOURCE_SIZE };

typedef struct source_walk {
    bool starts_list[ORACLE_BANK_SIZE + 1];
    rd_node list;
    size_t count;
} source_walk;

typedef struct source {
    rd_reader start;
    uint8_t bytes[SOURCE_SIZE];
} source;

/* Moves on from a zeroed source, or the one before. Seasons marks its last entries, which are
 * warps like any other; Ages also has an end mark. */
static bool next_source(rd_reader *in, source *entry) {
    if (entry->bytes[FLAGS] & IS_LAST || rd_accept(in, &(uint8_t){END_MARK}, 1)) {
        return false;
    }
    entry->start = *in;
    return rd_bytes(in, entry->bytes, SOURCE_SIZE);
}

static bool has_sublist(const source *entry) {
    return (entry->bytes[FLAGS] & (IS_LAST | IS_POINTER)) == IS_POINTER;
}

static rd_reader read_sublist(const source *entry) {
    rd_reader pointer = entry->start;
    rd_skip(&pointer, INDEX);
    return oracle_follow(&pointer);
}

/* Four real sub-lists lack their end, and stop only where another list starts. */
static void mark_starts(const oracle_cartridge *rom, unsigned group, source_walk *walk) {
    rd_reader in = oracle_read_list(rom, ORACLE_WARP_SOURCES, group);
    walk->starts_list[rd_tell(&in)] |= rd_ok(&in);
    for (source entry = {0}; next_source(&in, &entry);) {
        if (has_sublist(&entry)) {
            rd_reader sublist = read_sublist(&entry);
            walk->starts_list[rd_tell(&sublist)] |= rd_ok(&sublist);
        }
    }
    part_settle(&rom->image, "the warp sources of group %u", group);
}

/* `owner` is the entry that led to this one's sub-list, or NULL in a group's own list. */
static void put_source(source_walk *walk, const source *entry, const source *owner) {
    if (++walk->count > GROUP_SOURCES_MAX) {
        rd_fail(&entry->start, RD_CORRUPT, "there are more than %d", GROUP_SOURCES_MAX);
        return;
    }
    rd_node record = rd_put_record(walk->list, NULL);
    if (owner != NULL) {
        rd_put_number(record, "room", owner->bytes[KEY]);
        rd_put_number(record, "position", entry->bytes[KEY]);
    } else {
        rd_put_number(record, "room", entry->bytes[KEY]);
        rd_put_null(record, "position");
    }
    rd_put_number(record, "edges", entry->bytes[FLAGS] & EDGE_BITS);
    rd_put_number(record, "dest_group", entry->bytes[EXIT] >> 4);
    rd_put_number(record, "dest_index", entry->bytes[INDEX]);
    rd_put_number(record, "transition", entry->bytes[EXIT] & 0x0F);
}

static void put_sublist(source_walk *walk, const source *owner) {
    rd_reader in = read_sublist(owner);
    for (source entry = {0}; next_source(&in, &entry);) {
        if (has_sublist(&entry)) {
            rd_fail(&entry.start, RD_CORRUPT, "a sub-list points to another");
            return;
        }
        put_source(walk, &entry, owner);
        if (walk->starts_list[rd_tell(&in)]) {
            return;
        }
    }
}

static bool put_sources(const oracle_cartridge *rom, unsigned group, source_walk *walk,
                        rd_node document) {
    rd_text key = rd_print("sources_%u", group);
    walk->list = rd_put_list(document, key.chars);
    walk->count = 0;
    rd_reader in = oracle_read_list(rom, ORACLE_WARP_SOURCES, group);
    for (source entry = {0}; next_source(&in, &entry);) {
        if (has_sublist(&entry)) {
            put_sublist(walk, &entry);
        } else {
            put_source(walk, &entry, NULL);
        }
    }
    return part_settle(&rom->image, "the warp sources of group %u", group);
}

/* A list of destinations ends at the next thing that is known to lie behind it. */
static uint32_t count_destinations(const oracle_cartridge *rom, const rd_reader *list) {
    uint32_t bank = oracle_locate(rom, ORACLE_WARP_DESTINATIONS) / ORACLE_BANK_SIZE;
    uint32_t start = bank * ORACLE_BANK_SIZE + (uint32_t)rd_tell(list);
    uint32_t end = (bank + 1) * ORACLE_BANK_SIZE;
    rd_reader table = oracle_read_table(rom, ORACLE_WARP_DESTINATIONS, 0);
    for (unsigned group = 0; group < ORACLE_GROUP_COUNT; group++) {
        uint32_t other = oracle_offset(bank, rd_u16le(&table));
        end = other > start && other < end ? other : end;
    }
    uint32_t sources = oracle_locate(rom, ORACLE_WARP_SOURCES);
    end = sources > start && sources < end ? sources : end;
    return (uint32_t)rd_min((end - start) / DESTINATION_SIZE, DESTINATIONS_MAX);
}

static bool put_destinations(const oracle_cartridge *rom, unsigned group, rd_node document) {
    rd_text key = rd_print("destinations_%u", group);
    rd_node list = rd_put_list(document, key.chars);
    rd_reader in = oracle_read_list(rom, ORACLE_WARP_DESTINATIONS, group);
    uint32_t count = count_destinations(rom, &in);
    for (uint32_t i = 0; i < count && rd_need(&in, DESTINATION_SIZE); i++) {
        rd_node record = rd_put_record(list, NULL);
        rd_put_number(record, "room", rd_u8(&in));
        rd_put_number(record, "position", rd_u8(&in));
        unsigned arrival = rd_u8(&in);
        rd_put_number(record, "parameter", arrival >> 4);
        rd_put_number(record, "transition", arrival & 0x0F);
    }
    return part_settle(&rom->image, "the warp destinations of group %u", group);
}

void oracle_save_warps(const oracle_cartridge *rom) {
    source_walk walk = {0};
    rd_node document = rd_facts(rom->image.job);
    unsigned valid_lists = 0;
    for (unsigned group = 0; group < ORACLE_GROUP_COUNT; group++) {
        mark_starts(rom, group, &walk);
    }
    for (unsigned group = 0; group < ORACLE_GROUP_COUNT; group++) {
        valid_lists += put_sources(rom, group, &walk, document);
    }
    for (unsigned group = 0; group < ORACLE_GROUP_COUNT; group++) {
        valid_lists += put_destinations(rom, group, document);
    }
    if (valid_lists > 0) {
        rd_save_facts(document, "warps.json");
    }
}
