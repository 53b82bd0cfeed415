/* Holds bytes that arrive as a stream so that a decoder can seek in them: in memory while they are
 * few, and then in an unlinked file in $TMPDIR. */
#ifndef HOST_INPUT_SPILL_H
#define HOST_INPUT_SPILL_H

#include <stdatomic.h>

#include "base/buffer.h"
#include "input/input.h"

enum { SPILL_MEMORY_MAX = 4 << 20 };

/* A zeroed spill is empty. */
typedef struct spill {
    size_t memory_max; /* 0: SPILL_MEMORY_MAX */
    buffer memory;
    bool is_on_disk;
    bool is_stuck; /* $TMPDIR failed it, and would fail any other */
    int file;
    uint64_t size;
    store_id id;
} spill;

/* The offset is at most the size. */
bool spill_write_at(spill *store, uint64_t offset, const void *bytes, size_t size, rd_fault *fault);

/* Adds a stream's next bytes, up to the most that a stream may bring. */
bool spill_append(spill *store, const void *bytes, size_t size, rd_fault *fault);

/* Appends all that a pipe still has to give. */
bool spill_drain(spill *store, int stream, const atomic_bool *cancelled, rd_fault *fault);

/* It lasts until the next write. */
input spill_view(const spill *store, uint64_t start, uint64_t size);

void spill_free(spill *store);

#endif
