#include "harness/scratch.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "harness/verdict.h"

enum { PRIVATE = 0700, OPEN_FOLDERS_MAX = 8 };

/* It is in memory, since a disk would take most of a turn. */
scratch scratch_make(void) {
    scratch self = {.path = rd_print("/dev/shm/retrodec-fuzz-XXXXXX")};
    VERIFY(mkdtemp(self.path.chars) != NULL);
    self.folder = open(self.path.chars, O_RDONLY | O_DIRECTORY);
    VERIFY(self.folder >= 0);
    return self;
}

int scratch_add_folder(const scratch *self, const char *path) {
    int folder = file_make_folders(self->folder, path, PRIVATE, 0);
    VERIFY(folder >= 0);
    return folder;
}

void scratch_add_file(int folder, const char *name, rd_span bytes) {
    int file = openat(folder, name, O_WRONLY | O_CREAT | O_TRUNC, PRIVATE);
    VERIFY(file >= 0 && file_write_at(file, 0, bytes.data, bytes.size));
    file_close(&file);
}

static int remove_entry(const char *path, const struct stat *facts, int type, struct FTW *place) {
    (void)facts;
    (void)type;
    (void)place;
    return remove(path);
}

void scratch_remove(scratch *self) {
    file_close(&self->folder);
    VERIFY(nftw(self->path.chars, remove_entry, OPEN_FOLDERS_MAX, FTW_DEPTH | FTW_PHYS) == 0);
}
