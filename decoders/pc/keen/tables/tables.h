/* Finding a data file's head and dictionary: in files beside it, or in the game's program. */
#ifndef DECODERS_KEEN_TABLES_TABLES_H
#define DECODERS_KEEN_TABLES_TABLES_H

#include "keen/tables/chunks.h"
#include "keen/tables/program.h"

/* Enough for the tables, a program or a few chunks, and the largest pictures made of them. */
#define KEEN_MEMORY (24 * RD_MIB)

typedef struct keen_table_names {
    const char *heads[2];   /* stems; the second may be NULL */
    const char *dictionary; /* NULL if the chunks are not packed */
    const rd_value *exe;    /* NULL if the tables are never in the program */
    bool is_audio; /* its head has 32 bits an entry, and unused entries may be out of order */
} keen_table_names;

/* The chunks of the input or of a companion. Without tables the result is NULL: that is damage to
 * the input, whereas for a companion it is noted as the loss of `left_out`. */
keen_chunks *keen_open_chunks(const rd_reader *file, keen_table_names names, const char *left_out);

/* For probes: whether a file starts with the size of a chunk. */
static inline bool keen_starts_with_size(const rd_glimpse *file) {
    return file->head_size >= 4 && rd_le32(file->head) <= KEEN_CHUNK_MAX;
}

#endif
