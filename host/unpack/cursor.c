#include "unpack/cursor.h"

#include <isa-l/crc.h>

void cursor_start(cursor *self, const stream *in) {
    self->in = in;
    self->position = 0;
    self->window_start = 0;
    self->window_size = 0;
}

/* The bytes at the position: at least so many, or none. */
static rd_span look(cursor *self, size_t least) {
    uint64_t skipped = self->position - self->window_start;
    if (skipped > self->window_size || self->window_size - skipped < least) {
        uint64_t left = self->in->size - rd_min(self->position, self->in->size);
        size_t size = (size_t)rd_min(left, CURSOR_WINDOW);
        bool is_read =
            size >= least && stream_read_at(self->in, self->position, self->window, size);
        self->window_start = self->position;
        self->window_size = is_read ? size : 0;
        skipped = 0;
    }
    return (rd_span){self->window + skipped, self->window_size - (size_t)skipped};
}

size_t cursor_read(cursor *self, void *target, size_t size) {
    size_t done = 0;
    for (rd_span next; done < size && (next = look(self, 1)).size > 0;) {
        size_t step = (size_t)rd_min(next.size, size - done);
        memcpy((uint8_t *)target + done, next.data, step);
        self->position += step;
        done += step;
    }
    return done;
}

bool cursor_read_at(cursor *self, uint64_t position, void *target, size_t size) {
    self->position = position;
    return cursor_read(self, target, size) == size;
}

bool cursor_has_crc(cursor *self, uint64_t position, uint64_t size, uint32_t crc) {
    uint32_t found = 0;
    self->position = position;
    for (rd_span next; size > 0 && (next = look(self, 1)).size > 0;) {
        size_t step = (size_t)rd_min(next.size, size);
        found = crc32_gzip_refl(found, next.data, step);
        self->position += step;
        size -= step;
    }
    return size == 0 && found == crc;
}

bool cursor_find_archive(cursor *self, uint8_t first_byte, bool (*is_start)(const uint8_t *bytes)) {
    enum { PROGRAM_MAX = 512 * 1024 };
    uint8_t head[CURSOR_SIGNATURE];
    self->position = 0;
    if (!stream_read_at(self->in, 0, head, sizeof head)) {
        return false;
    }
    if (memcmp(head, "MZ", 2) != 0 && memcmp(head, "\177ELF", 4) != 0) {
        return is_start(head);
    }
    for (rd_span next; self->position < PROGRAM_MAX && (next = look(self, sizeof head)).size > 0;) {
        size_t places = next.size - sizeof head + 1;
        const uint8_t *found = memchr(next.data, first_byte, places);
        self->position += found != NULL ? (size_t)(found - next.data) : places - 1;
        if (found != NULL && is_start(found)) {
            return true;
        }
        self->position++;
    }
    return false;
}
