/* The entries of a run's DATs, and which of them have been met. */
#ifndef HOST_AUDIT_TABLE_H
#define HOST_AUDIT_TABLE_H

#include <jansson.h>
#include <stdatomic.h>

#include "audit/hashes.h"
#include "protocol/reply.h"

/* A name is an offset into the records. */
typedef struct dat_entry {
    uint32_t record; /* its offset */
    uint32_t game;
    atomic_bool is_met;
} dat_entry;

typedef struct dat_game {
    uint32_t name;
    uint32_t list;
    uint32_t first_entry, end_entry;
} dat_game;

typedef struct dat_list {
    uint32_t name;
    uint32_t first_game, end_game;
} dat_list;

/* A zeroed table is empty. Once it is indexed, any number of threads may match against it. */
typedef struct dat_table {
    buffer records; /* as in protocol/dat_records.h */
    size_t checked; /* how many of those bytes belong to the lists */
    buffer lists, games, entries;
    buffer index; /* sorted uint64_t: 32 bits of an entry's hash, and below them its number */
} dat_table;

/* Takes the answer to a job of TASK_PARSE_DAT. */
artifact_sink table_sink(dat_table *self);

/* Checks what that job wrote, and makes a list of it. The name is for a DAT that states none. */
bool table_add_list(dat_table *self, const char *file_name, rd_fault *fault);

bool table_make_index(dat_table *self, rd_fault *fault);

/* A new array of the entries that a file matches, in the DATs' order, which are then met. NULL if
 * memory ran out. Hashes of no bytes match nothing. */
json_t *table_match(dat_table *self, const hashes *file, const hashes *image);

void table_free(dat_table *self);

static inline const char *table_name(const dat_table *self, uint32_t name) {
    return (const char *)self->records.data + name;
}

static inline const dat_list *table_lists(const dat_table *self) {
    return (const void *)self->lists.data;
}

static inline const dat_game *table_games(const dat_table *self) {
    return (const void *)self->games.data;
}

static inline dat_entry *table_entries(const dat_table *self) {
    return (void *)self->entries.data;
}

static inline uint32_t table_list_count(const dat_table *self) {
    return (uint32_t)(self->lists.size / sizeof(dat_list));
}

#endif
