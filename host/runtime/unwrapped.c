#include "runtime/unwrapped.h"

#include <stdlib.h>
#include <string.h>

#include "base/string_copy.h"

static unwrapped *move_to_front(unwrapped_store *store, size_t index) {
    unwrapped moved = store->slots[index];
    memmove(store->slots + 1, store->slots, index * sizeof moved);
    store->slots[0] = moved;
    return store->slots;
}

static bool is_same_file(const unwrapped *slot, const char *name, const buffer *packed) {
    return slot->bytes != NULL && slot->packed_size == packed->size &&
           strcmp(slot->name, name) == 0 && memcmp(slot->bytes, packed->data, packed->size) == 0;
}

bool unwrapped_recall(unwrapped_store *store, const char *name, const buffer *packed,
                      buffer *plain) {
    for (size_t i = 0; i < UNWRAPPED_COUNT; i++) {
        if (is_same_file(&store->slots[i], name, packed)) {
            const unwrapped *found = move_to_front(store, i);
            return buffer_append(plain, found->bytes + found->packed_size, found->plain_size);
        }
    }
    return false;
}

void unwrapped_keep(unwrapped_store *store, const char *name, const buffer *packed,
                    const buffer *plain) {
    bool is_worthwhile = packed->size > 0 && packed->size <= UNWRAPPED_PACKED_MAX &&
                         plain->size > 0 && plain->size <= UNWRAPPED_PLAIN_MAX;
    uint8_t *bytes = is_worthwhile ? malloc(packed->size + plain->size) : NULL;
    if (bytes == NULL) {
        return;
    }
    memcpy(bytes, packed->data, packed->size);
    memcpy(bytes + packed->size, plain->data, plain->size);
    unwrapped *slot = move_to_front(store, UNWRAPPED_COUNT - 1);
    free(slot->bytes);
    *slot = (unwrapped){.bytes = bytes, .packed_size = packed->size, .plain_size = plain->size};
    string_copy(slot->name, sizeof slot->name, name);
}

void unwrapped_free(unwrapped_store *store) {
    for (size_t i = 0; i < UNWRAPPED_COUNT; i++) {
        free(store->slots[i].bytes);
    }
    *store = (unwrapped_store){0};
}
