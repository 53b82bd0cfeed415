#include "library/supply.h"

#include <fcntl.h>
#include <stdio.h>

#include "base/fault.h"
#include "base/string_copy.h"

static bool open_descriptor(const supply *self, supplied_file *file, int descriptor,
                            rd_fault *fault) {
    if (fcntl(descriptor, F_GETFD) < 0) {
        return fault_from_errno(fault, "it cannot be read");
    }
    if (input_borrow(&file->bytes, descriptor)) {
        return true;
    }
    bool is_drained = spill_drain(&file->drained, descriptor, self->cancelled, fault);
    file->bytes = spill_view(&file->drained, 0, file->drained.size);
    return is_drained;
}

static bool open_file(supply *self, const retrodec_input *given, rd_fault *fault) {
    supplied_file *file = &self->files[self->count++];
    if (given->origin == RETRODEC_FROM_MEMORY && (given->bytes != NULL || given->size == 0)) {
        file->bytes = (input){.memory = given->size > 0 ? given->bytes : "", .size = given->size};
        return true;
    }
    if (given->origin == RETRODEC_FROM_DESCRIPTOR) {
        return open_descriptor(self, file, given->descriptor, fault);
    }
    if (given->origin == RETRODEC_FROM_PATH && given->path != NULL) {
        return input_open(&file->bytes, AT_FDCWD, given->path, fault);
    }
    return fault_set(fault, RD_BAD_OPTION, "an input has no bytes, descriptor or path");
}

bool supply_open(supply *self, const retrodec_input *given, uint64_t *size, rd_fault *fault) {
    self->is_on_disk = given->origin == RETRODEC_FROM_PATH && given->path != NULL &&
                       self->request->companion == NULL;
    bool is_open = self->is_on_disk ? lone_file_open(&self->on_disk, given->path, fault)
                                    : open_file(self, given, fault);
    *size = self->is_on_disk ? self->on_disk.bytes.size : self->files[INPUT_FILE].bytes.size;
    return is_open;
}

static bool read_file(void *context, uint32_t file, uint64_t offset, void *target, size_t size) {
    supply *self = context;
    return file < self->count &&
           (input_read(&self->files[file].bytes, offset, target, size) ||
            fault_from_errno(&self->fault, "%s cannot be read",
                             file == INPUT_FILE ? "it" : self->files[file].name));
}

/* A decoder chose the name, and the callback may well join it to a folder. */
static bool is_plain_name(const char *name) {
    return name[0] != '\0' && strchr(name, '/') == NULL && strcmp(name, ".") != 0 &&
           strcmp(name, "..") != 0;
}

static bool ask_caller(supply *self, const char *name) {
    const retrodec_request *request = self->request;
    retrodec_input found = {.struct_size = sizeof found};
    if (request->companion == NULL || self->count == RD_COUNT(self->files) ||
        !is_plain_name(name) || !request->companion(request->context, name, &found)) {
        return false;
    }
    string_copy(self->files[self->count].name, RD_TEXT_MAX, name);
    rd_fault cause = {0};
    if (!open_file(self, &found, &cause)) {
        return fault_set(&self->fault, cause.kind, "its companion %.60s: %s", name, cause.message);
    }
    self->companion_size += self->files[self->count - 1].bytes.size;
    return true;
}

/* The caller is asked only once for each file, which may be a pipe, and only by name. */
static bool open_companion(void *context, const companion_query *query, companion_match *match) {
    supply *self = context;
    if ((query->flags & (RD_AS_PATTERN | RD_USERS_PATH)) != 0 || query->skip > 0) {
        return false;
    }
    uint32_t index = INPUT_FILE + 1;
    while (index < self->count && strcmp(self->files[index].name, query->name) != 0) {
        index++;
    }
    if (self->fault.kind != RD_OK || (index == self->count && !ask_caller(self, query->name))) {
        return false;
    }
    *match = (companion_match){.file = index, .size = self->files[index].bytes.size};
    return true;
}

job_files supply_files(supply *self) {
    return self->is_on_disk ? companions_files(&self->on_disk.files)
                            : (job_files){self, read_file, open_companion};
}

const uint64_t *supply_companion_size(const supply *self) {
    return self->is_on_disk ? &self->on_disk.files.size : &self->companion_size;
}

const rd_fault *supply_fault(const supply *self) {
    return self->is_on_disk ? &self->on_disk.files.read_fault : &self->fault;
}

void supply_close(supply *self) {
    if (self->is_on_disk) {
        lone_file_close(&self->on_disk);
    }
    for (size_t i = 0; i < self->count; i++) {
        input_close(&self->files[i].bytes);
        spill_free(&self->files[i].drained);
    }
}
