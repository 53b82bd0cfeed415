#include "engine/delivery.h"

#include <stdio.h>

#include "base/fault.h"
#include "base/path.h"

static bool spend(const delivery *self, limit_id id, uint64_t amount, rd_fault *fault) {
    atomic_uint_fast64_t *spent =
        id == LIMIT_OUTPUT ? &self->totals->bytes : &self->totals->artifacts;
    uint64_t most = limit_value(self->limits, id, self->totals->input_size);
    return atomic_fetch_add(spent, amount) + amount <= most || limit_fault(fault, id, most);
}

static bool begin(void *context, const artifact_head *head, rd_fault *fault) {
    delivery *self = context;
    uint32_t kind = head->shape.kind;
    self->shape = head->shape;
    self->is_written = self->tree != NULL && kind != KIND_ENTRY;
    self->is_packed = kind == KIND_ENTRY || (kind == RD_MEMBER && self->keeps_members);
    snprintf(self->name, sizeof self->name, "%s", head->name);
    if (!spend(self, LIMIT_ARTIFACTS, 1, fault) ||
        (self->is_written && !tree_begin(self->tree, self->folder, head->name, fault))) {
        return false;
    }
    bool is_begun = !self->is_packed || packer_begin(&self->inner, head->name, fault);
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

static void put(json_t **table, const char *key, json_t *value) {
    *table = *table != NULL ? *table : json_object();
    json_object_set_new(*table, key, value);
}

/* The frames of an animation are described once, under the name of their folder. */
static void note_picture(delivery *self) {
    char frames[PATH_MAX];
    const char *subject = self->name;
    if (self->shape.frame_ms != 0) {
        path_folder(frames, self->name);
        subject = frames;
        put(&self->animations, subject, json_integer(self->shape.frame_ms));
    }
    rd_aspect aspect = self->shape.aspect;
    if (aspect.width != aspect.height && aspect.width != 0 && aspect.height != 0) {
        put(&self->aspects, subject,
            json_pack("[II]", (json_int_t)aspect.width, (json_int_t)aspect.height));
    }
}

static bool note_artifact(delivery *self) {
    if (self->shape.kind == RD_PICTURE) {
        note_picture(self);
    }
    self->artifacts = self->artifacts != NULL ? self->artifacts : json_array();
    return json_array_append_new(self->artifacts, json_string(self->name)) == 0;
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
        packer_abandon(&self->inner, self->shape.kind == KIND_ENTRY ? cause : NULL);
    }
}

artifact_sink delivery_sink(delivery *self) {
    return (artifact_sink){self, begin, write_bytes, end, abandon};
}

void delivery_free(delivery *self) {
    json_decref(self->artifacts);
    json_decref(self->animations);
    json_decref(self->aspects);
    folder_free(&self->inner.packed);
}
