#include "input/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/fault.h"
#include "base/file.h"
#include "base/path.h"
#include "input/file_name.h"

bool folder_on_disk(folder *self, int base, const char *path, rd_fault *fault) {
    *self = (folder){.path = strdup(path), .base = base};
    return self->path != NULL || fault_out_of_memory(fault);
}

bool folder_keep_archive(folder *self, const input *archive, bool is_lasting, rd_fault *fault) {
    input kept = *archive;
    kept.owns_file = false;
    if (!is_lasting && !input_own_file(&kept)) {
        return fault_from_errno(fault, "it cannot be kept open");
    }
    self->archive = malloc(sizeof kept);
    if (self->archive == NULL) {
        input_close(&kept);
        return fault_out_of_memory(fault);
    }
    *self->archive = kept;
    self->views = store_id_make();
    return true;
}

void folder_free(folder *self) {
    if (self->archive != NULL) {
        input_close(self->archive);
        free(self->archive);
    }
    listing_free(&self->files);
    spill_free(&self->store);
    free(self->path);
    *self = (folder){0};
}

static void find_kind(entry *file, DIR *stream, const struct dirent *found) {
    struct stat facts;
    bool is_untold = found->d_type == DT_UNKNOWN &&
                     fstatat(dirfd(stream), found->d_name, &facts, AT_SYMLINK_NOFOLLOW) == 0;
    unsigned type = is_untold ? IFTODT(facts.st_mode) : found->d_type;
    file->is_link = type == DT_LNK;
    file->is_folder = file->is_link ? fstatat(dirfd(stream), found->d_name, &facts, 0) == 0 &&
                                          S_ISDIR(facts.st_mode)
                                    : type == DT_DIR;
}

static bool add_names(listing *files, DIR *stream) {
    for (;;) {
        errno = 0;
        const struct dirent *found = readdir(stream);
        if (found == NULL) {
            return errno == 0;
        }
        const char *name = found->d_name;
        if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) {
            continue;
        }
        entry *file = listing_add(files, file_name_clean(name), name);
        if (file == NULL) {
            errno = ENOMEM;
            return false;
        }
        find_kind(file, stream, found);
    }
}

static void list(folder *self) {
    const char *path = self->path[0] != '\0' ? self->path : ".";
    int file = openat(self->base, path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *stream = file >= 0 ? fdopendir(file) : NULL;
    if (stream == NULL || !add_names(&self->files, stream)) {
        fault_from_errno(&self->listing_fault, "the folder cannot be read");
    }
    if (stream != NULL) {
        closedir(stream);
    } else {
        file_close(&file);
    }
    listing_settle(&self->files);
    self->is_listed = true;
}

const listing *folder_files(folder *self, rd_fault *fault) {
    if (self->path != NULL && !self->is_listed) {
        list(self);
    }
    if (self->listing_fault.kind != RD_OK) {
        *fault = self->listing_fault;
        return NULL;
    }
    return &self->files;
}

bool folder_holds_own(const folder *self, const entry *file, const own_files *own) {
    char path[PATH_MAX];
    return self->path != NULL && path_join(path, self->path, file->source) &&
           leads_to_own(own, self->base, path);
}

bool folder_open(const folder *self, const entry *file, input *opened, rd_fault *fault) {
    if (file->fault != NULL) {
        *fault = *file->fault;
        return false;
    }
    if (file->is_in_place) {
        const extent place = {file->offset, file->size, file->stride};
        *opened = input_view(self->archive, self->views, &place);
        return true;
    }
    if (self->path == NULL) {
        *opened = spill_view(&self->store, file->offset, file->size);
        return true;
    }
    char path[PATH_MAX];
    return path_join(path, self->path, file->source)
               ? input_open(opened, self->base, path, fault)
               : fault_from_errno(fault, "it cannot be opened");
}
