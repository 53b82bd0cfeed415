#include "input/input.h"

#include <errno.h>
#include <fcntl.h>
#include <retrodec/bytes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/file.h"

#define NO_DEVICE UINT64_MAX

store_id store_id_make(void) {
    store_id made = {.device = NO_DEVICE};
    return getrandom(&made.number, sizeof made.number, GRND_NONBLOCK) < 0 ? (store_id){0} : made;
}

bool input_open(input *opened, int base, const char *path, rd_fault *fault) {
    int file = file_open_to_read(base, path);
    struct stat facts;
    if (file < 0 || fstat(file, &facts) != 0) {
        file_close(&file);
        return fault_from_errno(fault, "it cannot be opened");
    }
    if (!S_ISREG(facts.st_mode)) {
        file_close(&file);
        return fault_set(fault, RD_IO, "it is not a regular file");
    }
    *opened = (input){.file = file,
                      .owns_file = true,
                      .store = {facts.st_dev, facts.st_ino},
                      .size = (uint64_t)facts.st_size,
                      .changed = facts.st_ctim};
    return true;
}

void input_park(input *opened, int base, const char *path) {
    if (opened->owns_file && (opened->parked_at = strdup(path)) != NULL) {
        file_close(&opened->file);
        opened->owns_file = false;
        opened->file = base;
    }
}

static bool read_parked(const input *from, uint64_t offset, void *target, size_t size) {
    input again = {0};
    rd_fault ignored = {0};
    errno = ESTALE;
    bool is_read = input_open(&again, from->file, from->parked_at, &ignored) &&
                   memcmp(&again.store, &from->store, sizeof again.store) == 0 &&
                   file_read_at(again.file, offset, target, size);
    input_close(&again);
    return is_read;
}

bool input_borrow(input *borrowed, int file) {
    struct stat facts;
    off_t start = lseek(file, 0, SEEK_CUR);
    if (start < 0 || fstat(file, &facts) != 0 || !S_ISREG(facts.st_mode) || start > facts.st_size) {
        return false;
    }
    *borrowed = (input){.file = file,
                        .start = (uint64_t)start,
                        .size = (uint64_t)(facts.st_size - start),
                        .changed = facts.st_ctim};
    return true;
}

bool input_own_file(input *shared) {
    shared->file = fcntl(shared->file, F_DUPFD_CLOEXEC, 0);
    shared->owns_file = shared->file >= 0;
    return shared->owns_file;
}

input input_view(const input *whole, store_id store, const extent *place) {
    return (input){.whole = whole,
                   .store = store,
                   .start = place->offset,
                   .size = place->size,
                   .stride = place->stride};
}

/* Closes the gaps in raw sectors that were read from `skip` bytes into the data of the first. Gives
 * the size of what is left. */
static size_t close_gaps(uint8_t *raw, size_t size, size_t skip) {
    size_t kept = (size_t)rd_min(SECTOR_DATA - skip, size);
    for (size_t next = SECTOR_RAW - skip; next < size; next += SECTOR_RAW) {
        size_t step = (size_t)rd_min(SECTOR_DATA, size - next);
        memmove(raw + kept, raw + next, step);
        kept += step;
    }
    return kept;
}

/* Raw sectors need no buffer: each round fills seven eighths of the room that is left. */
static bool read_view(const input *view, uint64_t offset, uint8_t *target, size_t size) {
    const extent place = {view->start, view->size, view->stride};
    for (size_t done = 0; done < size;) {
        uint64_t at = offset + done;
        size_t room = size - done;
        if (!input_read(view->whole, extent_place(&place, at), target + done, room)) {
            return false;
        }
        done += view->stride != 0 ? close_gaps(target + done, room, at % SECTOR_DATA) : room;
    }
    bool has_changed = view->whole->whole == NULL && input_has_changed(view->whole);
    errno = ESTALE;
    return !has_changed;
}

bool input_read(const input *from, uint64_t offset, void *target, size_t size) {
    if (offset > from->size || size > from->size - offset) {
        errno = ERANGE;
        return false;
    }
    if (from->whole != NULL) {
        return read_view(from, offset, target, size);
    }
    if (from->memory != NULL) {
        memcpy(target, from->memory + from->start + offset, size);
        return true;
    }
    if (from->parked_at != NULL) {
        return read_parked(from, offset, target, size);
    }
    return file_read_at(from->file, from->start + offset, target, size);
}

static bool look_again(const input *opened, struct stat *facts) {
    return (opened->parked_at != NULL ? fstatat(opened->file, opened->parked_at, facts, 0)
                                      : fstat(opened->file, facts)) == 0;
}

bool input_has_changed(const input *opened) {
    while (opened->whole != NULL) {
        opened = opened->whole;
    }
    struct stat facts;
    return opened->changed.tv_sec != 0 &&
           (!look_again(opened, &facts) || facts.st_ctim.tv_sec != opened->changed.tv_sec ||
            facts.st_ctim.tv_nsec != opened->changed.tv_nsec);
}

void input_close(input *opened) {
    if (opened->owns_file) {
        file_close(&opened->file);
    }
    free(opened->parked_at);
    *opened = (input){0};
}
