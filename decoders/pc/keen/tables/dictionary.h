/* id's Huffman code, whose tree, the dictionary, is kept apart from the data: 255 nodes of two
 * words, for a bit 0 and a bit 1. A word below 256 is a byte, and any other is 256 plus a node. The
 * root is the last node, and bits are taken lowest first. */
#ifndef DECODERS_KEEN_TABLES_DICTIONARY_H
#define DECODERS_KEEN_TABLES_DICTIONARY_H

#include <retrodec/plugin.h>

enum {
    KEEN_BRANCHES = 510,
    KEEN_DICTIONARY_SIZE = 2 * KEEN_BRANCHES,
    KEEN_SHORTCUT_BITS = 10,
    KEEN_DICTIONARIES_MAX = 8
};

typedef struct keen_dictionary {
    uint16_t branches[KEEN_BRANCHES];
    struct {
        uint16_t target, bits;
    } shortcuts[1 << KEEN_SHORTCUT_BITS]; /* where the next bits lead from the root */
} keen_dictionary;

/* The dictionaries that a file might be packed with, as they are stored. */
typedef struct keen_dictionaries {
    uint8_t stored[KEEN_DICTIONARIES_MAX][KEEN_DICTIONARY_SIZE];
    size_t count;
} keen_dictionaries;

/* Starts a list with the dictionary in the sibling of this stem, if there is one. */
void keen_dictionaries_from_sibling(keen_dictionaries *list, rd_job *job, const char *stem);

/* Adds those of a program. */
void keen_dictionaries_from_program(keen_dictionaries *list, rd_span program);

void keen_dictionary_choose(keen_dictionary *dictionary, const keen_dictionaries *list,
                            size_t number);

/* Unpacks until the room is full or the bits run out, and gives the number of bytes. */
size_t keen_unpack(const keen_dictionary *dictionary, rd_span packed, uint8_t *bytes, size_t room);

#endif
