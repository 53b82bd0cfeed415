#include "audit/hashes.h"

#include <errno.h>
#include <isa-l/crc.h>
#include <retrodec/bytes.h>

enum { PIECE_SIZE = 64 * 1024 };

static void start(hasher *self) {
    *self = (hasher){0};
    sha1_init(&self->sha1);
}

static void add(hasher *self, const uint8_t *bytes, size_t size) {
    self->size += size;
    self->crc = crc32_gzip_refl(self->crc, bytes, size);
    sha1_update(&self->sha1, size, bytes);
}

static hashes finish(hasher *self) {
    hashes result = {.size = self->size, .crc = self->crc};
    sha1_digest(&self->sha1, sizeof result.sha1, result.sha1);
    return result;
}

bool hashes_of_input(hashes *result, const input *bytes, const atomic_bool *cancelled) {
    uint8_t piece[PIECE_SIZE];
    hasher state;
    start(&state);
    while (state.size < bytes->size) {
        size_t size = (size_t)rd_min(bytes->size - state.size, sizeof piece);
        if (atomic_load(cancelled)) {
            errno = ECANCELED;
            return false;
        }
        if (!input_read(bytes, state.size, piece, size)) {
            return false;
        }
        add(&state, piece, size);
    }
    *result = finish(&state);
    return true;
}

static bool begin(void *context, const artifact_head *head, rd_fault *fault) {
    (void)head, (void)fault;
    start(context);
    return true;
}

/* A worker that changes the bytes under us gains nothing: it could as well have sent others. */
static bool write_bytes(void *context, uint64_t offset, const uint8_t *bytes, size_t size,
                        rd_fault *fault) {
    (void)fault;
    hasher *self = context;
    if (offset != self->size) {
        return false;
    }
    add(self, bytes, size);
    return true;
}

static bool end(void *context, rd_fault *fault) {
    (void)fault;
    hasher *self = context;
    self->result = finish(self);
    return true;
}

static void abandon(void *context, const rd_fault *cause) {
    (void)context, (void)cause;
}

artifact_sink hasher_sink(hasher *self) {
    return (artifact_sink){self, begin, write_bytes, end, abandon};
}
