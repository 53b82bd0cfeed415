#include "engine/delivery.h"

#include <stdio.h>

#include "base/fault.h"

static bool spend(const delivery *self, limit_id id, uint64_t amount, rd_fault *fault) {
    atomic_uint_fast64_t *spent =
        id == LIMIT_OUTPUT ? &self->totals->bytes : &self->totals->artifacts;
    uint64_t most = limit_value(self->limits, id, self->totals->input_size);
    return atomic_fetch_add(spent, amount) + amount <= most || limit_fault(fault, id, most);
}

/* An entry's folders count too, or deep names could make millions. Those that the entry before it
 * was in are not new. */
static uint64_t count_new_folders(const char *name, const char *previous) {
    while (*name != '\0' && *name == *previous) {
        name++;
        previous++;
    }
    uint64_t count = 0;
    for (; *name != '\0'; name++) {
        count += *name == '/' || *name == '\\';
    }
    return count;
}

/* A bomb of nested archives is found out only as its files are decoded, and the default of
 * `artifacts` would let that take half a minute. No real archive has a file for every ten bytes. */
static bool spend_nested_entry(const delivery *self, rd_fault *fault) {
    enum { NESTED_ENTRIES = 10000, BYTES_PER_MORE = 10 };
    uint64_t most = NESTED_ENTRIES + self->totals->input_size / BYTES_PER_MORE;
    return self->limits->chosen[LIMIT_ARTIFACTS] != 0 ||
           atomic_fetch_add(&self->totals->nested_entries, 1) < most ||
           limit_fault(fault, LIMIT_ARTIFACTS, most);
}

static bool begin(void *context, const artifact_head *head, rd_fault *fault) {
    delivery *self = context;
    uint32_t kind = head->shape.kind;
    bool is_entry = kind_is_entry(kind);
    uint64_t folders = is_entry ? count_new_folders(head->name, self->name) : 0;
    self->shape = head->shape;
    self->is_written = self->tree != NULL && !is_entry;
    self->is_packed = is_entry || (kind == RD_MEMBER && self->keeps_members);
    snprintf(self->name, sizeof self->name, "%s", head->name);
    if (!spend(self, LIMIT_ARTIFACTS, 1 + folders, fault) ||
        (is_entry && self->is_nested && !spend_nested_entry(self, fault)) ||
        (self->is_written && !tree_begin(self->tree, self->folder, head->name, fault))) {
        return false;
    }
    bool is_begun = !self->is_packed || packer_begin(&self->inner, head, fault);
    if (!is_begun && self->is_written) {
        tree_abandon(self->tree);
    }
    return is_begun;
}

static bool write_bytes(void *context, uint64_t offset, const uint8_t *bytes, size_t size,
                        rd_fault *fault) {
    delivery *self = context;
    return spend(self, LIMIT_OUTPUT, size, fault) &&
           (!self->is_written || tree_write(self->tree, offset, bytes, size, fault)) &&
           (!self->is_packed || packer_write(&self->inner, offset, bytes, size, fault));
}

static bool note_artifact(delivery *self) {
    if (self->shape.kind == RD_PICTURE) {
        picture_notes_add(&self->pictures, self->tree->artifact, &self->shape);
    }
    self->artifacts = self->artifacts != NULL ? self->artifacts : json_array();
    return json_array_append_new(self->artifacts, json_string(self->tree->artifact)) == 0;
}

static bool end(void *context, rd_fault *fault) {
    delivery *self = context;
    self->has_members |= self->shape.kind == RD_MEMBER;
    if (self->is_packed) {
        packer_end(&self->inner);
    }
    return !self->is_written ||
           (tree_end(self->tree, fault) && (note_artifact(self) || fault_out_of_memory(fault)));
}

static void abandon(void *context, const rd_fault *cause) {
    delivery *self = context;
    if (self->is_written) {
        tree_abandon(self->tree);
    }
    if (self->is_packed) {
        packer_abandon(&self->inner, self->shape.kind != KIND_LINK ? cause : NULL);
    }
}

artifact_sink delivery_sink(delivery *self) {
    return (artifact_sink){self, begin, write_bytes, end, abandon};
}

bool delivery_finish(delivery *self, folder *packed, rd_fault *fault) {
    *packed = packer_finish(&self->inner);
    uint64_t linked = 0;
    for (size_t i = 0; i < listing_count(&packed->files); i++) {
        const entry *file = listing_at(&packed->files, i);
        linked += file->is_link ? file->size : 0;
    }
    return linked == 0 || spend(self, LIMIT_OUTPUT, linked, fault);
}

void delivery_free(delivery *self) {
    json_decref(self->artifacts);
    picture_notes_free(&self->pictures);
    folder_free(&self->inner.packed);
}
