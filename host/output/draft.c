#include "output/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <retrodec/text.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"

enum { FILE_MODE = 0666, STEM_MAX = 200, FLAGS = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC };

/* snprintf would be a fiftieth of a run on small files. */
static void make_hidden_name(draft *self, uint32_t shard) {
    char *end = stpcpy(self->hidden_name, ".");
    end = mempcpy(end, self->name, strnlen(self->name, STEM_MAX));
    end = stpcpy(end, ".retrodec-draft");
    stpcpy(end, shard == 0 ? "0" : rd_print("%" PRIu32, shard).chars);
}

bool draft_begin(draft *self, int folder, const char *name, uint32_t shard) {
    self->folder = folder;
    self->file = -1;
    if (memccpy(self->name, name, '\0', sizeof self->name) == NULL) {
        errno = ENAMETOOLONG;
        return false;
    }
    make_hidden_name(self, shard);
    self->file = openat(folder, self->hidden_name, FLAGS, FILE_MODE);
    if (self->file < 0 && errno == EEXIST && unlinkat(folder, self->hidden_name, 0) == 0) {
        self->file = openat(folder, self->hidden_name, FLAGS, FILE_MODE);
    }
    return self->file >= 0;
}

/* A network file system may report a full disk only when the file is closed. */
bool draft_finish(draft *self) {
    bool is_whole = close(self->file) == 0;
    self->file = -1;
    if (!is_whole) {
        draft_discard(self);
    }
    return is_whole && draft_publish(self);
}

bool draft_publish(draft *self) {
    bool is_named = renameat(self->folder, self->hidden_name, self->folder, self->name) == 0;
    if (!is_named) {
        draft_discard(self);
    }
    return is_named;
}

void draft_discard(draft *self) {
    int cause = errno;
    file_close(&self->file);
    unlinkat(self->folder, self->hidden_name, 0);
    errno = cause;
}
