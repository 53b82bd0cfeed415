/* A cartridge image under construction: its header, its tables and its free space. */
#ifndef TESTS_ENCODERS_ORACLE_IMAGE_H
#define TESTS_ENCODERS_ORACLE_IMAGE_H

#include "oracle/tables.h"
#include "support/put.h"

enum { IMAGE_SIZE_CODE = 0x148 };

typedef struct oracle_plan {
    oracle_game game;
    char region;
    uint32_t seed;          /* decides where the tables go, and their code is written too */
    const uint32_t *retail; /* or else: the tables' offsets in 1 MiB that has no code */
    bool has_narrow_copies; /* in its list of metatiles */
} oracle_plan;

typedef struct oracle_image {
    oracle_plan plan;
    buffer bytes;
    uint32_t tables[ORACLE_TABLE_COUNT];
    uint32_t code[ORACLE_TABLE_COUNT];
} oracle_image;

/* Adds a mark for each byte that is in use. */
typedef struct oracle_workshop {
    oracle_image image;
    buffer taken;
} oracle_workshop;

oracle_workshop oracle_begin_image(oracle_plan plan);
oracle_image oracle_end_image(oracle_workshop *shop);

/* These free the bytes that they store, and give their offset. */
uint32_t oracle_store_at(oracle_workshop *shop, uint32_t offset, buffer bytes);
uint32_t oracle_store_beside(oracle_workshop *shop, oracle_table table, buffer bytes);
uint32_t oracle_store_far(oracle_workshop *shop, buffer bytes);

/* Stores a list in a table's bank, and makes one of that table's pointers lead to it. */
void oracle_store_list(oracle_workshop *shop, oracle_table table, unsigned index, buffer bytes);

/* The code that loads a table from an offset. */
buffer oracle_loader(oracle_table table, uint32_t offset);

/* The offset that one of a table's pointers leads to. */
uint32_t oracle_list_offset(const oracle_image *image, oracle_table table, unsigned index);

static inline uint32_t oracle_address(uint32_t offset) {
    return ORACLE_BANK_SIZE + offset % ORACLE_BANK_SIZE;
}

#endif
