#include "input/packer.h"

#include <retrodec/bytes.h>
#include <stdlib.h>

#include "base/fault.h"
#include "input/file_name.h"

enum { NAMES_MIB_MAX = 32 }; /* half a million files of a real disc */

static entry *open_entry(const packer *self) {
    const listing *files = &self->packed.files;
    return listing_at(files, listing_count(files) - 1);
}

bool packer_begin(packer *self, const char *name, rd_fault *fault) {
    self->name_bytes += strlen(name);
    if (self->name_bytes > NAMES_MIB_MAX * RD_MIB) {
        return fault_set(fault, RD_LIMIT, "the names of its files come to more than %d MiB",
                         NAMES_MIB_MAX);
    }
    if (listing_add(&self->packed.files, file_name_clean_packed(name), name) == NULL) {
        return fault_out_of_memory(fault);
    }
    open_entry(self)->offset = self->end;
    return true;
}

bool packer_write(packer *self, uint64_t offset, const void *bytes, size_t size, rd_fault *fault) {
    entry *file = open_entry(self);
    file->size = rd_max(file->size, offset + size);
    return spill_write_at(&self->packed.store, file->offset + offset, bytes, size, fault);
}

void packer_end(packer *self) {
    self->end += open_entry(self)->size;
}

void packer_abandon(packer *self, const rd_fault *cause) {
    entry *file = open_entry(self);
    file->fault = cause != NULL ? malloc(sizeof *cause) : NULL;
    if (file->fault != NULL) {
        *file->fault = *cause;
    } else {
        listing_drop_last(&self->packed.files);
    }
}

folder packer_finish(packer *self) {
    folder packed = self->packed;
    *self = (packer){0};
    listing_settle(&packed.files);
    return packed;
}
