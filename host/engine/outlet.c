#include "engine/outlet.h"

#include "base/string_copy.h"

bool outlet_begin(outlet *self, const char *folder, const artifact_head *head, rd_fault *fault) {
    if (self->tree != NULL) {
        return tree_begin(self->tree, folder, head->name, fault);
    }
    string_copy(self->name, sizeof self->name, head->name);
    return self->sink.begin(self->sink.context, head, fault);
}

bool outlet_write(outlet *self, uint64_t offset, const uint8_t *bytes, size_t size,
                  rd_fault *fault) {
    return self->tree != NULL ? tree_write(self->tree, offset, bytes, size, fault)
                              : self->sink.write(self->sink.context, offset, bytes, size, fault);
}

bool outlet_end(outlet *self, rd_fault *fault) {
    return self->tree != NULL ? tree_end(self->tree, fault)
                              : self->sink.end(self->sink.context, fault);
}

void outlet_abandon(outlet *self) {
    if (self->tree != NULL) {
        tree_abandon(self->tree);
    } else {
        self->sink.abandon(self->sink.context, NULL);
    }
}

const char *outlet_name(const outlet *self) {
    return self->tree != NULL ? self->tree->artifact : self->name;
}

bool outlet_is_stuck(const outlet *self) {
    return self != NULL && self->tree != NULL && self->tree->is_stuck;
}
