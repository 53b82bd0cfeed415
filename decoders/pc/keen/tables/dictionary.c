#include "keen/tables/dictionary.h"

#include "keen/tables/program.h"

enum { FIRST_NODE = 256, ROOT = FIRST_NODE + 254, BELOW_ROOT = ROOT - 1 };

static uint16_t follow(const keen_dictionary *dictionary, unsigned node, uint64_t bits) {
    return dictionary->branches[2 * (node - FIRST_NODE) + (bits & 1)];
}

void keen_dictionaries_from_sibling(keen_dictionaries *list, rd_job *job, const char *stem) {
    rd_reader file;
    list->count = 0;
    if (!keen_open_sibling(job, &file, stem) ||
        !rd_bytes(&file, list->stored[0], KEEN_DICTIONARY_SIZE)) {
        return;
    }
    for (size_t i = 0; i < KEEN_BRANCHES; i++) {
        if (rd_le16(list->stored[0] + 2 * i) > ROOT) {
            return;
        }
    }
    list->count = 1;
}

/* In a whole tree, one branch leads to each byte and to each node but the root. */
static bool is_whole_tree(const uint8_t *stored) {
    bool is_reached[KEEN_BRANCHES] = {0};
    for (size_t i = 0; i < KEEN_BRANCHES; i++) {
        unsigned target = rd_le16(stored + 2 * i);
        if (target >= KEEN_BRANCHES || is_reached[target]) {
            return false;
        }
        is_reached[target] = true;
    }
    return true;
}

/* The node that was made last but one hangs from the root, which ends the dictionary. */
void keen_dictionaries_from_program(keen_dictionaries *list, rd_span program) {
    for (size_t end = KEEN_DICTIONARY_SIZE; end <= program.size; end++) {
        const uint8_t *root = program.data + end - 4;
        const uint8_t *stored = program.data + end - KEEN_DICTIONARY_SIZE;
        if ((rd_le16(root) == BELOW_ROOT || rd_le16(root + 2) == BELOW_ROOT) &&
            list->count < KEEN_DICTIONARIES_MAX && is_whole_tree(stored)) {
            memcpy(list->stored[list->count++], stored, KEEN_DICTIONARY_SIZE);
        }
    }
}

void keen_dictionary_choose(keen_dictionary *dictionary, const keen_dictionaries *list,
                            size_t number) {
    for (size_t i = 0; i < KEEN_BRANCHES; i++) {
        dictionary->branches[i] = rd_le16(list->stored[number] + 2 * i);
    }
    for (unsigned bits = 0; bits < RD_COUNT(dictionary->shortcuts); bits++) {
        uint16_t target = ROOT;
        uint16_t used = 0;
        for (; target >= FIRST_NODE && used < KEEN_SHORTCUT_BITS; used++) {
            target = follow(dictionary, target, bits >> used);
        }
        dictionary->shortcuts[bits].target = target;
        dictionary->shortcuts[bits].bits = used;
    }
}

size_t keen_unpack(const keen_dictionary *dictionary, rd_span packed, uint8_t *bytes, size_t room) {
    size_t position = 0; /* in bits */
    size_t done = 0;
    for (; done < room; done++) {
        unsigned target = ROOT;
        if (position / 8 + 4 <= packed.size) {
            uint32_t bits = rd_le32(packed.data + position / 8) >> position % 8;
            bits %= RD_COUNT(dictionary->shortcuts);
            target = dictionary->shortcuts[bits].target;
            position += dictionary->shortcuts[bits].bits;
        }
        for (; target >= FIRST_NODE; position++) {
            if (position / 8 == packed.size) {
                return done;
            }
            target = follow(dictionary, target, packed.data[position / 8] >> position % 8);
        }
        bytes[done] = (uint8_t)target;
    }
    return done;
}
