#include "input/spill.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <retrodec/bytes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/file.h"
#include "base/path.h"

enum { STREAM_GIB_MAX = 8, STEP = 64 * 1024, POLL_MILLISECONDS = 100 };

static const char *temporary_folder(void) {
    const char *chosen = getenv("TMPDIR");
    return chosen != NULL && chosen[0] != '\0' ? chosen : "/tmp";
}

static bool move_to_disk(spill *store) {
    char path[PATH_MAX];
    path_join(path, temporary_folder(), "retrodec-XXXXXX");
    int file = mkostemp(path, O_CLOEXEC);
    if (file < 0 || unlink(path) != 0 ||
        !file_write_at(file, 0, store->memory.data, store->memory.size)) {
        file_close(&file);
        return false;
    }
    buffer_free(&store->memory);
    store->file = file;
    store->is_on_disk = true;
    return true;
}

bool spill_write_at(spill *store, uint64_t offset, const void *bytes, size_t size,
                    rd_fault *fault) {
    if (store->id.number == 0) {
        store->id = store_id_make();
    }
    size_t memory_max = store->memory_max != 0 ? store->memory_max : SPILL_MEMORY_MAX;
    if (!store->is_on_disk && offset + size <= memory_max) {
        if (!buffer_write_at(&store->memory, (size_t)offset, bytes, size)) {
            return fault_out_of_memory(fault);
        }
    } else if ((!store->is_on_disk && !move_to_disk(store)) ||
               !file_write_at(store->file, offset, bytes, size)) {
        store->is_stuck = true;
        return fault_from_errno(fault,
                                "cannot write a temporary file in %s (set TMPDIR for another)",
                                temporary_folder());
    }
    store->size = rd_max(store->size, offset + size);
    return true;
}

bool spill_append(spill *store, const void *bytes, size_t size, rd_fault *fault) {
    if (size > STREAM_GIB_MAX * RD_KIB * RD_MIB - store->size) {
        return fault_set(fault, RD_LIMIT, "a pipe may bring at most %d GiB; give a file instead",
                         STREAM_GIB_MAX);
    }
    return spill_write_at(store, store->size, bytes, size, fault);
}

/* As read(), but it gives up with ECANCELED. */
static ssize_t read_some(int stream, void *target, size_t room, const atomic_bool *cancelled) {
    while (cancelled == NULL || !atomic_load(cancelled)) {
        struct pollfd wanted = {.fd = stream, .events = POLLIN};
        if (poll(&wanted, 1, POLL_MILLISECONDS) <= 0) {
            continue;
        }
        ssize_t count = read(stream, target, room);
        if (count >= 0 || (errno != EAGAIN && errno != EINTR)) {
            return count;
        }
    }
    errno = ECANCELED;
    return -1;
}

bool spill_drain(spill *store, int stream, const atomic_bool *cancelled, rd_fault *fault) {
    uint8_t piece[STEP];
    for (;;) {
        ssize_t count = read_some(stream, piece, sizeof piece, cancelled);
        if (count <= 0) {
            return count == 0 || fault_from_errno(fault, "it cannot be read");
        }
        if (!spill_append(store, piece, (size_t)count, fault)) {
            return false;
        }
    }
}

input spill_view(const spill *store, uint64_t start, uint64_t size) {
    return (input){.memory = store->memory.data,
                   .file = store->file,
                   .store = store->id,
                   .start = start,
                   .size = size};
}

void spill_free(spill *store) {
    if (store->is_on_disk) {
        file_close(&store->file);
    }
    buffer_free(&store->memory);
    *store = (spill){0};
}
