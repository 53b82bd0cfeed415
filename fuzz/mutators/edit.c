#include "mutators/edit.h"

enum { FILLER_RUN = 32, PATCH_MAX = 16, TRIES = 8, SPREAD_BITS_MIN = 5, SPREAD_BITS_MAX = 13 };

void edit_blindly(mutation *change, buffer *bytes) {
    if (bytes->capacity > 0) {
        bytes->size = change->scramble(bytes->data, bytes->size, bytes->capacity);
    }
}

static bool is_filler(const buffer *bytes, size_t at) {
    return at + FILLER_RUN < bytes->size &&
           memcmp(bytes->data + at, bytes->data + at + 1, FILLER_RUN) == 0;
}

static size_t find_substance(rng *random, const buffer *bytes) {
    size_t start = rng_below(random, bytes->size);
    size_t at = start;
    while (is_filler(bytes, at)) {
        at += FILLER_RUN;
    }
    if (at != start) {
        /* Small steps are likelier than large ones, since tables come first and data after them. */
        unsigned bits = rng_between(random, SPREAD_BITS_MIN, SPREAD_BITS_MAX);
        at += rng_below(random, UINT64_C(1) << bits);
    }
    return at < bytes->size ? at : start;
}

size_t edit_pick_place(mutation *change, const buffer *bytes) {
    size_t at = find_substance(&change->random, bytes);
    for (int tried = 1; tried < TRIES && is_filler(bytes, at); tried++) {
        at = find_substance(&change->random, bytes);
    }
    return at;
}

void edit_in_place(mutation *change, buffer *bytes) {
    size_t at = edit_pick_place(change, bytes);
    size_t size = (size_t)rd_min(1 + rng_below(&change->random, PATCH_MAX), bytes->size - at);
    if (size > 0) {
        change->scramble(bytes->data + at, size, size);
    }
}

void edit_replace(buffer *bytes, rd_span part, const void *replacement, size_t size) {
    size_t start = (size_t)(part.data - bytes->data);
    size_t end = start + part.size;
    if (size <= bytes->capacity - (bytes->size - part.size)) {
        memmove(bytes->data + start + size, bytes->data + end, bytes->size - end);
        memcpy(bytes->data + start, replacement, size);
        bytes->size = bytes->size - part.size + size;
    }
}
