#include "input/input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/file.h"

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

bool input_read(const input *from, uint64_t offset, void *target, size_t size) {
    if (offset > from->size || size > from->size - offset) {
        errno = ERANGE;
        return false;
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
