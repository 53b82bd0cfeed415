/* Blizzard's archives. Warcraft's start with a version, a u16 count and a u16; Blackthorne's with a
 * u32 count. Offsets follow. An entry is a u32 of its size and a flag, and then its bytes. */
#include "shared/codecs/lzss.h"
#include "shared/directory.h"
#include "shared/padding.h"

enum {
    FIELD = 4,
    FIRST_VERSION = 24,
    LAST_VERSION = 25, /* a greater number is a count */
    MOST_COUNTED = 4096,
    OFFSET_MASK = 0x3FFFFFFF,
    IS_PACKED = 1 << 29,
    LONGEST_PLACEHOLDER = 3 /* Warcraft II has a few stray bytes in place of an unused entry */
};

static const lzss_style packing = {
    .word = LZSS_LITTLE_ENDIAN, .place_bits = 12, .least_length = 3, .history = {.exists = true}};

static rd_grade probe(const rd_glimpse *file) {
    uint32_t first = file->head_size > FIELD ? rd_le32(file->head) : 0;
    return first >= FIRST_VERSION && first <= MOST_COUNTED ? RD_BY_STRUCTURE : RD_NO;
}

/* Blackthorne's table follows a single field. */
static bool is_blackthorne(const directory *table) {
    return table->rows.start == table->data.start + FIELD;
}

static bool read_row(directory *table, directory_entry *entry) {
    uint32_t offset = rd_u32le(&table->rows);
    entry->is_absent = offset == 0 || offset == UINT32_MAX;
    entry->offset = offset & OFFSET_MASK;
    return true;
}

static void unpack_to(lz_destination destination, const directory *table, rd_reader *stored) {
    uint32_t head = rd_u32le(stored);
    lz_target target = {.to = destination, .size = head % IS_PACKED, .may_be_cut = true};
    lz_window window = lz_open(stored->job, target);
    if ((head & IS_PACKED) != 0 || is_blackthorne(table)) {
        lzss_unpack(stored, &window, &packing);
    } else {
        lz_write_from(&window, stored, target.size);
    }
    lz_close(&window, stored);
}

static void unpack(const directory *table, const directory_entry *entry, rd_reader *stored) {
    (void)entry;
    unpack_to(LZ_TO_ARTIFACT, table, stored);
}

static const directory_layout layout = {
    .placement = DIRECTORY_UP_TO_NEXT, .empty_size = FIELD, .read_row = read_row, .unpack = unpack};

static directory open_table(rd_job *job) {
    rd_reader in = rd_input(job);
    uint32_t count = rd_u32le(&in);
    if (count < FIRST_VERSION || count > MOST_COUNTED) {
        rd_fail(&in, RD_CORRUPT, "the file starts with neither a version nor a count");
    } else if (count <= LAST_VERSION) {
        count = rd_u32le(&in) & UINT16_MAX;
    }
    rd_reader rows = rd_take(&in, (uint64_t)FIELD * count);
    return (directory){&layout, .rows = rows, .data = in, .count = count};
}

/* 0 if no entry is present. */
static uint64_t last_offset(directory table) {
    uint64_t last = 0;
    directory_entry entry;
    while (directory_next(&table, &entry)) {
        last = entry.is_absent ? last : entry.offset;
    }
    return last;
}

static bool confirm(rd_job *job) {
    directory table = open_table(job);
    directory ahead = table;
    directory_entry first = {.is_absent = true};
    while (first.is_absent && directory_next(&ahead, &first)) {
    }
    if (first.offset != table.rows.end - table.data.start ||
        !directory_confirm(table, DIRECTORY_RISING)) {
        return false;
    }
    if (!is_blackthorne(&table)) {
        return true;
    }
    rd_reader rest = rd_at(&table.data, last_offset(table) + FIELD);
    return only_padding_left(&rest);
}

/* Only its own contents tell where the last entry ends, and so whether anything follows it. */
static uint64_t measure(const directory *table) {
    uint64_t last = last_offset(*table);
    if (is_blackthorne(table)) {
        return last + FIELD;
    }
    uint64_t unpadded = unpadded_size(&table->data);
    if (unpadded <= last + LONGEST_PLACEHOLDER) {
        return rd_max(unpadded, last);
    }
    rd_fault fault;
    rd_reader stored = rd_attempt(&table->data, &fault);
    rd_seek(&stored, last);
    unpack_to(LZ_TO_NOWHERE, table, &stored);
    return rd_ok(&stored) ? rd_tell(&stored) : rd_size(&stored);
}

static void decode(rd_job *job) {
    directory table = open_table(job);
    table.data = rd_slice(&table.data, 0, rd_min(measure(&table), rd_size(&table.data)));
    directory_save(table);
}

RD_FORMAT(
    packs_blizzard_war_format, .id = "blizzard-war", .flags = RD_HAS_MEMBERS,
    .description = "Blizzard archive (Warcraft, Warcraft II, Blackthorne)",
    .recognition = "a version or a count, and offsets that start behind the table and never fall",
    .artifacts = "files/NNN.bin (members), info.json", .memory = LZ_MEMORY, .probe = probe,
    .confirm = confirm, .decode = decode);
