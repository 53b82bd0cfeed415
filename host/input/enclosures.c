#include "input/enclosures.h"

#include <limits.h>
#include <strings.h>
#include <sys/mman.h>

#include "base/fault.h"
#include "base/file.h"

int enclosed_file_open(const void *bytes, size_t size, rd_fault *fault) {
    int file = memfd_create("retrodec-input", MFD_CLOEXEC);
    if (file < 0 || !file_write_at(file, 0, bytes, size)) {
        fault_from_errno(fault, "the input cannot be copied");
        file_close(&file);
    }
    return file;
}

/* The file lies in no folder, so it could not tell which of several was its own. */
bool enclosures_check_name(const char *name, rd_fault *fault) {
    return (name[0] != '\0' && strlen(name) <= NAME_MAX && strpbrk(name, "/\\") == NULL) ||
           fault_set(fault, RD_BAD_OPTION,
                     "the companion \"%.80s\" needs a file's name, without folders", name);
}

bool enclosures_add(enclosures *self, const char *name, const void *bytes, size_t size,
                    rd_fault *fault) {
    return enclosures_check_name(name, fault) &&
           packer_add(&self->incoming, name, bytes, size, fault);
}

static bool lacks(const listing *files, const char *name) {
    for (size_t i = 0; i < listing_count(files); i++) {
        if (strcasecmp(listing_at(files, i)->source, name) == 0) {
            return false;
        }
    }
    return true;
}

static bool add_view(packer *all, const char *name, const input *bytes, rd_fault *fault) {
    const member_note note = {0};
    const extent whole = {.size = bytes->size};
    const artifact_head head = {.name = name, .note = &note, .place = &whole};
    if (!folder_keep_archive(&all->packed, bytes, true, fault) ||
        !packer_begin(all, &head, fault)) {
        return false;
    }
    packer_end(all);
    return true;
}

/* As on disk, the file lies among its companions: one volume of a set asks for all by name. */
bool enclosures_finish(enclosures *self, const char *name, int file, rd_fault *fault) {
    const listing *added = &self->incoming.packed.files;
    input bytes = {0};
    bool joins_them = listing_count(added) > 0 && name != NULL && lacks(added, name) &&
                      input_borrow(&bytes, file);
    bool is_whole = !joins_them || add_view(&self->incoming, name, &bytes, fault);
    self->files = packer_finish(&self->incoming);
    region_init(&self->neighbours, &self->files, false, NULL);
    return is_whole;
}

void enclosures_free(enclosures *self) {
    if (self->neighbours.files != NULL) {
        region_free(&self->neighbours);
    }
    folder_free(&self->files);
    folder_free(&self->incoming.packed);
}
