/* An entry's bytes, on their way from libarchive. */
#include "unpack/libarchive_fault.h"
#include "unpack/libarchive_walk.h"

typedef struct block {
    const void *bytes;
    size_t size;
    la_int64_t offset; /* in the entry; a sparse one leaves holes */
} block;

static int read_block(const walk *self, block *next) {
    return archive_read_data_block(self->reader, &next->bytes, &next->size, &next->offset);
}

static bool fill_hole(entry_writer *out, la_int64_t end) {
    static const uint8_t zeros[4096];
    bool is_taken = true;
    while (is_taken && (la_int64_t)out->records.artifact_size < end) {
        size_t size = (size_t)rd_min((uint64_t)end - out->records.artifact_size, sizeof zeros);
        is_taken = entry_write(out, zeros, size);
    }
    return is_taken;
}

/* Even a warning fails the entry: that is how libarchive reports a wrong CRC. */
int walk_copy_data(walk *self) {
    entry_writer *out = self->out;
    block next = {0};
    int result = read_block(self, &next);
    while (result == ARCHIVE_OK && fill_hole(out, next.offset) &&
           entry_write(out, next.bytes, next.size)) {
        result = read_block(self, &next);
    }
    if (result < ARCHIVE_OK) {
        out->entry_fault = self->in->fault;
        libarchive_fault(&out->entry_fault, self->reader, "it cannot be unpacked");
    } else if ((archive_format(self->reader) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR) {
        fill_hole(out, next.offset);
    }
    return result;
}
