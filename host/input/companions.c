#include "input/companions.h"

#include <errno.h>

#include "base/fault.h"
#include "base/path.h"

static bool read_file(void *context, uint32_t file, uint64_t offset, void *target, size_t size) {
    companions *self = context;
    if (file > self->count) {
        return false;
    }
    const companion *other = file != INPUT_FILE ? &self->found[file - 1] : NULL;
    if (input_read(other != NULL ? &other->bytes : self->subject, offset, target, size)) {
        return true;
    }
    const char *who = other != NULL ? path_name(other->listed->name) : "it";
    if (errno == ENODATA) {
        return fault_set(&self->read_fault, RD_IO, "%s shrank while it was being read", who);
    }
    return fault_from_errno(&self->read_fault, "%s cannot be read", who);
}

/* Only a plain name is looked up, and only in the listing, so nothing else can be reached. */
static const entry *find_neighbour(const companions *self, const char *name) {
    rd_fault ignored = {0};
    const listing *files = self->home != NULL ? folder_files(self->home, &ignored) : NULL;
    char inner_folder[PATH_MAX];
    char path[PATH_MAX];
    path_folder(inner_folder, self->name);
    bool is_usable =
        files != NULL && strchr(name, '/') == NULL && path_join(path, inner_folder, name);
    return is_usable ? listing_find(files, path) : NULL;
}

static bool open_file(void *context, const companion_query *query, companion_match *match) {
    companions *self = context;
    const entry *listed = query->skip == 0 ? find_neighbour(self, query->name) : NULL;
    size_t index = 0;
    while (index < self->count && self->found[index].listed != listed) {
        index++;
    }
    if (index == self->count) {
        rd_fault ignored = {0};
        if (listed == NULL || index == COMPANIONS_MAX ||
            !folder_open(self->home, listed, &self->found[index].bytes, &ignored)) {
            return false;
        }
        self->found[self->count++].listed = listed;
    }
    *match = (companion_match){.file = (uint32_t)index + 1, .size = self->found[index].bytes.size};
    return true;
}

job_files companions_files(companions *self) {
    return (job_files){self, read_file, open_file};
}

void companions_close(companions *self) {
    while (self->count > 0) {
        input_close(&self->found[--self->count].bytes);
    }
}
