/* The JSON documents that a job is building, behind the handles that a plugin knows them by. */
#ifndef HOST_ENCODE_FACTS_H
#define HOST_ENCODE_FACTS_H

#include "base/buffer.h"
#include "protocol/writer.h"

/* A zeroed store is empty. */
typedef struct fact_store {
    buffer nodes;
    uint64_t memory; /* an estimate for all unsaved documents */
} fact_store;

/* Adds a fact, whose text is UTF-8 by now. `handle` is 0 unless it is a list or a record. */
bool facts_add(fact_store *store, uint32_t parent, const char *key, const rd_fact *fact,
               uint32_t *handle, rd_fault *fault);

bool facts_is_document(const fact_store *store, uint32_t handle);

/* Writes a document into the open artifact and forgets it. */
void facts_write(fact_store *store, uint32_t document, record_writer *out);

void facts_free(fact_store *store);

#endif
