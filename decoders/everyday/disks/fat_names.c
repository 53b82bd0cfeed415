#include "fat_names.h"

#include "shared/unicode.h"

enum {
    STEM_SIZE = 8,
    EXTENSION_SIZE = 3,
    AT_CASE = 12,
    AT_CHECKSUM = 13,
    LOWER_STEM = 0x08,
    LOWER_EXTENSION = 0x10,
    ESCAPED_E5 = 0x05,
    LAST_PIECE = 0x40
};

/* One path may hold both kinds of name, so the host cannot convert it. */
static const uint16_t upper_cp437[128] = {
    0x00c7, 0x00fc, 0x00e9, 0x00e2, 0x00e4, 0x00e0, 0x00e5, 0x00e7, 0x00ea, 0x00eb, 0x00e8, 0x00ef,
    0x00ee, 0x00ec, 0x00c4, 0x00c5, 0x00c9, 0x00e6, 0x00c6, 0x00f4, 0x00f6, 0x00f2, 0x00fb, 0x00f9,
    0x00ff, 0x00d6, 0x00dc, 0x00a2, 0x00a3, 0x00a5, 0x20a7, 0x0192, 0x00e1, 0x00ed, 0x00f3, 0x00fa,
    0x00f1, 0x00d1, 0x00aa, 0x00ba, 0x00bf, 0x2310, 0x00ac, 0x00bd, 0x00bc, 0x00a1, 0x00ab, 0x00bb,
    0x2591, 0x2592, 0x2593, 0x2502, 0x2524, 0x2561, 0x2562, 0x2556, 0x2555, 0x2563, 0x2551, 0x2557,
    0x255d, 0x255c, 0x255b, 0x2510, 0x2514, 0x2534, 0x252c, 0x251c, 0x2500, 0x253c, 0x255e, 0x255f,
    0x255a, 0x2554, 0x2569, 0x2566, 0x2560, 0x2550, 0x256c, 0x2567, 0x2568, 0x2564, 0x2565, 0x2559,
    0x2558, 0x2552, 0x2553, 0x256b, 0x256a, 0x2518, 0x250c, 0x2588, 0x2584, 0x258c, 0x2590, 0x2580,
    0x03b1, 0x00df, 0x0393, 0x03c0, 0x03a3, 0x03c3, 0x00b5, 0x03c4, 0x03a6, 0x0398, 0x03a9, 0x03b4,
    0x221e, 0x03c6, 0x03b5, 0x2229, 0x2261, 0x00b1, 0x2265, 0x2264, 0x2320, 0x2321, 0x00f7, 0x2248,
    0x00b0, 0x2219, 0x00b7, 0x221a, 0x207f, 0x00b2, 0x25a0, 0x00a0};

void disks_fat_add_piece(fat_long_name *name, const uint8_t *entry) {
    static const uint8_t places[FAT_PIECE_UNITS] = {1, 3, 5, 7, 9, 14, 16, 18, 20, 22, 24, 28, 30};
    uint32_t number = entry[0] & ~(uint32_t)LAST_PIECE;
    if ((entry[0] & LAST_PIECE) != 0) {
        name->pieces = number;
        name->latest = number + 1;
        name->checksum = entry[AT_CHECKSUM];
    }
    bool follows = number >= 1 && number <= FAT_PIECES_MAX && number + 1 == name->latest &&
                   entry[AT_CHECKSUM] == name->checksum;
    name->latest = follows ? number : 0;
    for (size_t i = 0; follows && i < FAT_PIECE_UNITS; i++) {
        name->units[(size_t)(number - 1) * FAT_PIECE_UNITS + i] = rd_le16(entry + places[i]);
    }
}

static void put_utf8(disks_path *path, uint32_t point) {
    uint8_t bytes[UTF8_SIZE_MAX];
    size_t size = utf8_encode(point, bytes);
    for (size_t i = 0; i < size; i++) {
        disks_path_spell(path, bytes[i]);
    }
}

static void spell_long(disks_path *path, const fat_long_name *name) {
    size_t count = (size_t)name->pieces * FAT_PIECE_UNITS;
    for (size_t i = 0; i < count && name->units[i] != 0;) {
        uint32_t point = utf16_point(name->units[i], i + 1 < count ? name->units[i + 1] : 0);
        put_utf8(path, point);
        i += point > UTF16_POINT_MAX ? 2 : 1;
    }
}

static size_t field_length(const uint8_t *field, size_t size) {
    while (size > 0 && (field[size - 1] == ' ' || field[size - 1] == '\0')) {
        size--;
    }
    return size;
}

static void spell_field(disks_path *path, const uint8_t *field, size_t size, bool is_lower) {
    for (size_t i = 0; i < size; i++) {
        uint32_t point = field[i] < 0x80 ? field[i] : upper_cp437[field[i] - 0x80];
        put_utf8(path, is_lower && point >= 'A' && point <= 'Z' ? point - 'A' + 'a' : point);
    }
}

/* Windows NT marks a name that is all in lower case, and gives it no long one. */
static void spell_short(disks_path *path, const uint8_t *entry) {
    uint8_t stem[STEM_SIZE];
    memcpy(stem, entry, STEM_SIZE);
    stem[0] = stem[0] == ESCAPED_E5 ? FAT_DELETED : stem[0];
    spell_field(path, stem, field_length(stem, STEM_SIZE), (entry[AT_CASE] & LOWER_STEM) != 0);
    size_t size = field_length(entry + STEM_SIZE, EXTENSION_SIZE);
    if (size > 0) {
        disks_path_put(path, '.');
        spell_field(path, entry + STEM_SIZE, size, (entry[AT_CASE] & LOWER_EXTENSION) != 0);
    }
}

static uint8_t short_name_checksum(const uint8_t *entry) {
    uint8_t sum = 0;
    for (size_t i = 0; i < STEM_SIZE + EXTENSION_SIZE; i++) {
        sum = (uint8_t)((sum << 7 | sum >> 1) + entry[i]);
    }
    return sum;
}

void disks_fat_spell(disks_path *path, const fat_long_name *name, const uint8_t *entry) {
    if (name->latest == 1 && name->checksum == short_name_checksum(entry) && name->units[0] != 0) {
        spell_long(path, name);
    } else {
        spell_short(path, entry);
    }
}
