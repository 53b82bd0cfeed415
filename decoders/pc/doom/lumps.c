#include "lumps.h"

static const directory_layout layout = {.row_size = 16,
                                        .offset = {0, 4},
                                        .stored_size = {4, 4},
                                        .name = {8, DOOM_NAME_SIZE},
                                        .member_flags = RD_NO_FOLDERS};

/* ---- Sections ------------------------------------------------------------------------------- */

static doom_section section_of_letter(char letter) {
    switch (rd_upper(letter)) {
    case 'S':
        return DOOM_SPRITES;
    case 'P':
        return DOOM_PATCHES;
    case 'F':
        return DOOM_FLATS;
    default:
        return DOOM_NO_SECTION;
    }
}

/* Markers are like S_START, SS_START or P1_END. Any end closes whatever is open, since real files
 * pair FF_START with F_END. */
static doom_section section_after(const char *name, doom_section open) {
    doom_section named = section_of_letter(name[0]);
    if (named == DOOM_NO_SECTION) {
        return open;
    }
    bool has_second = rd_upper(name[1]) == rd_upper(name[0]) || rd_char_matches(name[1], '#');
    const char *ending = name + 1 + has_second;
    if (rd_name_matches(ending, "_START")) {
        return named;
    }
    return rd_name_matches(ending, "_END") ? DOOM_NO_SECTION : open;
}

/* ---- Names ---------------------------------------------------------------------------------- */

static uint64_t key_of(const char *name) {
    uint64_t key = 0;
    for (size_t i = 0; i < DOOM_NAME_SIZE && name[i] != '\0'; i++) {
        key = key << 8 | (uint8_t)rd_upper(name[i]);
    }
    return key;
}

/* The slot that has this name, or else the free one where it belongs. Collisions are charged for,
 * since a file could be made of nothing else. */
static uint32_t *slot_of(const doom_lumps *lumps, const char *name) {
    const uint64_t golden_ratio = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t key = key_of(name);
    uint32_t at = (uint32_t)(key * golden_ratio >> 32) % lumps->slot_count;
    while (lumps->slots[at] != 0 && key_of(lumps->at[lumps->slots[at] - 1].name) != key &&
           rd_spend(lumps->table.data.job, DOOM_NAME_SIZE)) {
        at = (at + 1) % lumps->slot_count;
    }
    return &lumps->slots[at];
}

const doom_lump *doom_find_lump(const doom_lumps *lumps, const void *name) {
    uint32_t place = *slot_of(lumps, name);
    return place == 0 ? NULL : &lumps->at[place - 1];
}

/* ---- The table ------------------------------------------------------------------------------ */

static void read_rows(doom_lumps *lumps) {
    doom_section section = DOOM_NO_SECTION;
    directory_entry entry;
    while (directory_next(&lumps->table, &entry)) {
        doom_lump *lump = &lumps->at[lumps->count++];
        section = section_after(entry.name, section);
        lump->offset = (uint32_t)entry.offset;
        lump->size = (uint32_t)entry.stored_size;
        lump->section = (uint8_t)section;
        lump->has_bytes =
            lump->size > 0 && entry.offset + entry.stored_size <= rd_size(&lumps->table.data);
        memcpy(lump->name, entry.name, DOOM_NAME_SIZE);
        if (lump->has_bytes && section != DOOM_FLATS) {
            *slot_of(lumps, lump->name) = lumps->count;
        }
    }
}

bool doom_read_lumps(doom_lumps *lumps, rd_reader file) {
    *lumps = (doom_lumps){.is_iwad = rd_accept(&file, RD_LITERAL("IWAD"))};
    if (!lumps->is_iwad && !rd_accept(&file, RD_LITERAL("PWAD"))) {
        return rd_fail(&file, RD_CORRUPT, "the file does not start with IWAD or PWAD");
    }
    uint32_t count = rd_u32le(&file);
    uint32_t table_at = rd_u32le(&file);
    if (count >= DOOM_COUNT_LIMIT) {
        return rd_fail(&file, RD_CORRUPT, "its header counts %u lumps", count);
    }
    rd_reader rows = rd_attempt(&file, &lumps->table_fault);
    rd_seek(&rows, count > 0 ? table_at : rd_tell(&file));
    lumps->table = (directory){&layout, .rows = rows, .data = file, .count = count};

    uint32_t room = (uint32_t)rd_min(count, rd_left(&rows) / layout.row_size);
    lumps->slot_count = 2 * room + 1;
    lumps->at = rd_allocate(file.job, (room + 1) * sizeof *lumps->at);
    lumps->slots = rd_allocate(file.job, lumps->slot_count * sizeof *lumps->slots);
    if (rd_ok(&file)) {
        read_rows(lumps);
    }
    return rd_ok(&file);
}

uint8_t *doom_load_lump(const doom_lumps *lumps, const doom_lump *lump, uint32_t size) {
    rd_reader stored = rd_slice(&lumps->table.data, lump->offset, size);
    return rd_load(&stored, size);
}

directory_entry doom_entry(const doom_lumps *lumps, const doom_lump *lump) {
    directory_entry entry = {
        .index = (uint32_t)(lump - lumps->at), .offset = lump->offset, .stored_size = lump->size};
    memcpy(entry.name, lump->name, sizeof lump->name);
    return entry;
}
