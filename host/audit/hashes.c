#include "audit/hashes.h"

#include <errno.h>
#include <isa-l/crc.h>
#include <retrodec/bytes.h>

enum { PIECE_SIZE = 64 * 1024 };

static hasher start(void) {
    hasher state = {0};
    sha1_init(&state.sha1);
    return state;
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

/* A place that is not inside the file is a format's mistake, and counts as none. */
static bool is_smaller_part(rd_image_place place, uint64_t file_size) {
    return place.size > 0 && place.size < file_size && place.offset <= file_size - place.size;
}

/* Adds those bytes of a piece of the file that lie in the place. */
static void add_overlap(hasher *self, rd_image_place place, uint64_t offset, rd_span piece) {
    uint64_t first = rd_max(offset, place.offset);
    uint64_t last = rd_min(offset + piece.size, place.offset + place.size);
    if (first < last) {
        add(self, piece.data + (first - offset), (size_t)(last - first));
    }
}

bool hashes_of_input(hashes *file, plain_image *image, const input *bytes,
                     const atomic_bool *cancelled) {
    uint8_t piece[PIECE_SIZE];
    bool has_part = is_smaller_part(image->place, bytes->size);
    hasher whole = start();
    hasher part = start();
    while (whole.size < bytes->size) {
        size_t size = (size_t)rd_min(bytes->size - whole.size, sizeof piece);
        if (atomic_load(cancelled)) {
            errno = ECANCELED;
            return false;
        }
        if (!input_read(bytes, whole.size, piece, size)) {
            return false;
        }
        if (has_part) {
            add_overlap(&part, image->place, whole.size, (rd_span){piece, size});
        }
        add(&whole, piece, size);
    }
    *file = finish(&whole);
    if (has_part) {
        image->result = finish(&part);
    }
    return true;
}

static bool begin(void *context, const artifact_head *head, rd_fault *fault) {
    (void)fault;
    plain_image *self = context;
    self->is_place = strcmp(head->name, RD_IMAGE_PLACE) == 0;
    self->partial = start();
    return true;
}

/* A worker that changes the bytes under us gains nothing: it could as well have sent others. */
static bool write_bytes(void *context, uint64_t offset, const uint8_t *bytes, size_t size,
                        rd_fault *fault) {
    (void)fault;
    plain_image *self = context;
    if (self->is_place && offset + size <= sizeof self->partial_place) {
        memcpy((uint8_t *)&self->partial_place + offset, bytes, size);
        return true;
    }
    if (self->is_place || offset != self->partial.size) {
        return false;
    }
    add(&self->partial, bytes, size);
    return true;
}

static bool end(void *context, rd_fault *fault) {
    (void)fault;
    plain_image *self = context;
    if (self->is_place) {
        self->place = self->partial_place;
    } else {
        self->result = finish(&self->partial);
    }
    return true;
}

static void abandon(void *context, const rd_fault *cause) {
    (void)context, (void)cause;
}

artifact_sink image_sink(plain_image *self) {
    return (artifact_sink){self, begin, write_bytes, end, abandon};
}
