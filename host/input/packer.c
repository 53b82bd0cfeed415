#include "input/packer.h"

#include <limits.h>
#include <retrodec/bytes.h>
#include <stdlib.h>

#include "base/fault.h"
#include "input/file_name.h"

enum {
    LIST_MIB_MAX = 64,               /* some 400,000 files of a real disc */
    ENTRY_COST = sizeof(entry) + 48, /* with what malloc adds to its two names */
};

static entry *open_entry(const packer *self) {
    const listing *files = &self->packed.files;
    return listing_at(files, listing_count(files) - 1);
}

bool packer_begin(packer *self, const artifact_head *head, rd_fault *fault) {
    self->list_bytes += ENTRY_COST + 2 * strlen(head->name);
    if (self->list_bytes > LIST_MIB_MAX * RD_MIB) {
        return fault_set(fault, RD_LIMIT, "the list of its files takes more than %d MiB",
                         LIST_MIB_MAX);
    }
    entry *file = listing_add(&self->packed.files, file_name_clean_packed(head->name), head->name);
    if (file == NULL) {
        return fault_out_of_memory(fault);
    }
    if (head->note->format[0] != '\0' && (file->hint = strdup(head->note->format)) == NULL) {
        listing_drop_last(&self->packed.files);
        return fault_out_of_memory(fault);
    }
    file->offset = self->end;
    if (head->place != NULL) {
        file->is_in_place = true;
        file->offset = head->place->offset;
        file->size = head->place->size;
        file->stride = (uint16_t)head->place->stride;
    }
    file->is_link = head->shape.kind == KIND_LINK;
    self->stated_size = head->note->size;
    return true;
}

bool packer_write(packer *self, uint64_t offset, const void *bytes, size_t size, rd_fault *fault) {
    entry *file = open_entry(self);
    file->size = rd_max(file->size, offset + size);
    return spill_write_at(&self->packed.store, file->offset + offset, bytes, size, fault);
}

void packer_end(packer *self) {
    self->end += open_entry(self)->is_in_place ? 0 : open_entry(self)->size;
}

void packer_abandon(packer *self, const rd_fault *cause) {
    if (cause != NULL && entry_fail(open_entry(self), cause)) {
        open_entry(self)->size =
            self->stated_size != 0 ? self->stated_size : open_entry(self)->size;
        self->list_bytes += sizeof *cause;
    } else {
        listing_drop_last(&self->packed.files);
    }
}

bool packer_add(packer *self, const char *name, const void *bytes, size_t size, rd_fault *fault) {
    const member_note note = {0};
    if (!packer_begin(self, &(artifact_head){.name = name, .note = &note}, fault) ||
        (size > 0 && !packer_write(self, 0, bytes, size, fault))) {
        return false;
    }
    packer_end(self);
    return true;
}

static const entry *find_target(const folder *packed, const entry *link) {
    char stored[PATH_MAX] = "";
    const input bytes = spill_view(&packed->store, link->offset, link->size);
    bool is_read = link->size < sizeof stored && input_read(&bytes, 0, stored, (size_t)link->size);
    char *name = is_read ? file_name_clean_packed(stored) : NULL;
    const entry *target = name != NULL ? listing_find_before(&packed->files, name, link) : NULL;
    free(name);
    return target != NULL && !target->is_link ? target : NULL;
}

static void follow_link(const folder *packed, entry *link) {
    static const rd_fault dangling = {.kind = RD_CORRUPT,
                                      .message = "it is a link to a file that the archive lacks"};
    const entry *target = find_target(packed, link);
    const rd_fault *cause = target != NULL ? target->fault : &dangling;
    link->offset = cause == NULL ? target->offset : 0;
    link->is_in_place = cause == NULL && target->is_in_place;
    link->stride = cause == NULL ? target->stride : 0;
    link->size = target != NULL ? target->size : 0;
    if (cause != NULL) {
        entry_fail(link, cause);
    }
}

folder packer_finish(packer *self) {
    folder packed = self->packed;
    *self = (packer){0};
    listing_settle(&packed.files);
    for (size_t i = 0; i < listing_count(&packed.files); i++) {
        if (listing_at(&packed.files, i)->is_link) {
            follow_link(&packed, listing_at(&packed.files, i));
        }
    }
    listing_drop_folders(&packed.files);
    return packed;
}
