/* The last few companions that were unpacked, which the next jobs are likely to ask for again.
 * One is known by its name and all of its packed bytes, which is all that its format saw. */
#ifndef HOST_RUNTIME_UNWRAPPED_H
#define HOST_RUNTIME_UNWRAPPED_H

#include <retrodec/abi.h>

#include "base/buffer.h"

enum {
    UNWRAPPED_COUNT = 4,
    UNWRAPPED_PACKED_MAX = 1024 * 1024,
    UNWRAPPED_PLAIN_MAX = 2 * 1024 * 1024
};

typedef struct unwrapped {
    char name[RD_TEXT_MAX];
    uint8_t *bytes; /* the packed ones, and then the plain ones; NULL in an empty slot */
    size_t packed_size, plain_size;
} unwrapped;

/* A zeroed store is empty. */
typedef struct unwrapped_store {
    unwrapped slots[UNWRAPPED_COUNT]; /* the one that was used last comes first */
} unwrapped_store;

/* Appends what these bytes unpacked to. False if that is not known, or memory ran out. */
bool unwrapped_recall(unwrapped_store *store, const char *name, const buffer *packed,
                      buffer *plain);

/* Copies both, unless they are too large, and forgets the one that was unused for longest. */
void unwrapped_keep(unwrapped_store *store, const char *name, const buffer *packed,
                    const buffer *plain);

void unwrapped_free(unwrapped_store *store);

#endif
