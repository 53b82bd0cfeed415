#include "shrink_pack.h"

#include <stdlib.h>

#include "bit_writer.h"

enum { FIRST_STRING = SHRINK_CONTROL + 1 };

typedef struct shrink_packer {
    bit_writer bits;
    unsigned width, next_free;
    bool is_used[SHRINK_CODES];
    uint16_t prefixes[SHRINK_CODES];
    uint8_t suffixes[SHRINK_CODES];
    uint16_t children[SHRINK_CODES][256]; /* 0 for none */
} shrink_packer;

static void put_order(shrink_packer *packer, unsigned order) {
    put_number(&packer->bits, LSB_FIRST, SHRINK_CONTROL, packer->width);
    put_number(&packer->bits, LSB_FIRST, order, packer->width);
}

static void put_string(shrink_packer *packer, unsigned code) {
    for (; code >> packer->width != 0; packer->width++) {
        put_order(packer, SHRINK_WIDEN);
    }
    put_number(&packer->bits, LSB_FIRST, code, packer->width);
}

static void free_leaves(shrink_packer *packer) {
    bool is_prefix[SHRINK_CODES] = {false};
    put_order(packer, SHRINK_FREE_LEAVES);
    for (unsigned code = FIRST_STRING; code < SHRINK_CODES; code++) {
        is_prefix[packer->prefixes[code]] = true;
    }
    for (unsigned code = FIRST_STRING; code < SHRINK_CODES; code++) {
        if (!is_prefix[code]) {
            packer->is_used[code] = false;
            packer->children[packer->prefixes[code]][packer->suffixes[code]] = 0;
        }
    }
    packer->next_free = FIRST_STRING;
}

static bool find_free(shrink_packer *packer) {
    while (packer->next_free < SHRINK_CODES && packer->is_used[packer->next_free]) {
        packer->next_free++;
    }
    return packer->next_free < SHRINK_CODES;
}

/* As in PKZIP, the prefix may have been freed just now. */
static void add_string(shrink_packer *packer, unsigned prefix, uint8_t suffix) {
    if (!find_free(packer)) {
        free_leaves(packer);
    }
    if (find_free(packer)) {
        unsigned code = packer->next_free;
        packer->is_used[code] = true;
        packer->prefixes[code] = (uint16_t)prefix;
        packer->suffixes[code] = suffix;
        packer->children[prefix][suffix] = (uint16_t)code;
    }
}

buffer shrink_pack(rd_span plain) {
    buffer out = {0};
    shrink_packer *packer = calloc(1, sizeof *packer);
    if (packer == NULL) {
        abort();
    }
    packer->bits.out = &out;
    packer->width = SHRINK_NARROWEST;
    packer->next_free = FIRST_STRING;
    for (size_t at = 0; at < plain.size;) {
        unsigned code = plain.data[at++];
        while (at < plain.size && packer->children[code][plain.data[at]] != 0) {
            code = packer->children[code][plain.data[at++]];
        }
        put_string(packer, code);
        if (at < plain.size) {
            add_string(packer, code, plain.data[at]);
        }
    }
    free(packer);
    return out;
}
