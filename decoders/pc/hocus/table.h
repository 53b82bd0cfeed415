/* Where the members of HOCUS.DAT lie, which only the game's program knows. */
#ifndef DECODERS_HOCUS_TABLE_H
#define DECODERS_HOCUS_TABLE_H

#include <retrodec/plugin.h>

#define HOCUS_PCX_SIGNATURE "\x0A\x05\x01\x08"

enum {
    HOCUS_FONT_SIZE = 720,   /* of the first member */
    HOCUS_MEMBERS_MAX = 1000 /* the registered game has 652 */
};

typedef struct hocus_table {
    rd_reader file;  /* HOCUS.DAT */
    uint64_t offset; /* of the table, in the program */
    unsigned count;
    uint64_t starts[HOCUS_MEMBERS_MAX + 1]; /* the one after the last is the sum of all sizes */
} hocus_table;

/* Reads the table of the job's file. False, with the cause reported, if there is none. */
bool hocus_load_table(rd_job *job, hocus_table *table);

static inline uint64_t hocus_member_size(const hocus_table *table, unsigned number) {
    return table->starts[number + 1] - table->starts[number];
}

static inline rd_reader hocus_member(const hocus_table *table, unsigned number) {
    return rd_slice(&table->file, table->starts[number], hocus_member_size(table, number));
}

/* The first member of this size from `first` on, or the count if there is none. */
unsigned hocus_find_member(const hocus_table *table, unsigned first, uint64_t size);

#endif
