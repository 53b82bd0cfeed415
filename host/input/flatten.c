#include "input/flatten.h"

#include <fcntl.h>

#include "base/path.h"
#include "input/file_name.h"

enum { FILES_MAX = 100000 };

static void add_contents(folder *self, const char *inner, const own_files *own) {
    char path[PATH_MAX];
    struct stat facts;
    folder part = {0};
    rd_fault ignored = {0};
    bool is_listed = path_join(path, self->path, inner) &&
                     fstatat(self->base, path, &facts, AT_EMPTY_PATH) == 0 &&
                     (inner[0] == '\0' || !is_own_file(own, &facts)) &&
                     folder_on_disk(&part, self->base, path, &ignored) &&
                     folder_files(&part, &ignored) != NULL;
    for (size_t i = 0; is_listed && i < listing_count(&part.files); i++) {
        const entry *file = listing_at(&part.files, i);
        entry *added = path_join(path, inner, file->source) && !(file->is_folder && file->is_link)
                           ? listing_add(&self->files, file_name_clean(path), path)
                           : NULL;
        if (added != NULL) {
            added->is_folder = file->is_folder;
        }
    }
    folder_free(&part);
}

/* The listing is its own queue of folders. */
void folder_flatten(folder *self, const own_files *own) {
    const listing *files = &self->files;
    add_contents(self, "", own);
    for (size_t i = 0; i < listing_count(files) && listing_count(files) < FILES_MAX; i++) {
        if (listing_at(files, i)->is_folder) {
            add_contents(self, listing_at(files, i)->source, own);
        }
    }
    listing_settle(&self->files);
    self->is_listed = true;
}
