/* An entry's bytes, on their way from libarchive. */
#include "base/fault.h"
#include "unpack/causes.h"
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

void walk_leave_start_of_disc(const walk *self) {
    if (self->medium != NULL && archive_filter_bytes(self->reader, -1) == 0) {
        read_block(self, &(block){0});
    }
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
static int copy_blocks(walk *self, block next, int result) {
    entry_writer *out = self->out;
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

int walk_copy_data(walk *self) {
    block first = {0};
    int result = read_block(self, &first);
    return copy_blocks(self, first, result);
}

/* An extent of a disc starts with a sector. */
static bool may_start_run(const walk *self, uint64_t place) {
    return self->medium == NULL || place % SECTOR_DATA == 0;
}

/* libarchive does not say where an entry lies, but it passes stored bytes on without moving them.
 */
static bool extend_run(const walk *self, byte_range *run, const block *next) {
    uint64_t place = 0;
    if (!stream_has_lent(self->in, next->bytes, &place) || (uint64_t)next->offset != run->size ||
        !(run->size > 0 ? place == run->offset + run->size : may_start_run(self, place))) {
        return false;
    }
    run->offset = place - run->size;
    run->size += next->size;
    return true;
}

static extent extent_of(const walk *self, byte_range run) {
    const disc *medium = self->medium;
    if (medium == NULL || medium->stride == SECTOR_DATA) {
        return (extent){run.offset, run.size, 0};
    }
    return (extent){disc_place(medium, run.offset / SECTOR_DATA), run.size, medium->stride};
}

static bool copy_run(const walk *self, byte_range run) {
    static uint8_t piece[STREAM_PIECE];
    entry_writer *out = self->out;
    for (uint64_t done = 0; done < run.size; done += sizeof piece) {
        size_t size = (size_t)rd_min(run.size - done, sizeof piece);
        bool is_at_hand =
            out->is_in_place || stream_read_at(self->in, run.offset + done, piece, size);
        if (!is_at_hand || !entry_write(out, piece, size)) {
            return fault_set(&out->entry_fault, RD_TRUNCATED, CAUSE_CUT);
        }
    }
    return true;
}

/* All of it passes through libarchive even so, which checks what checksum it has. */
int walk_take_data(walk *self, const char *name, uint64_t size) {
    entry_writer *out = self->out;
    if (!entries_may_stay_in_place(out) || size > entries_output_limit(out)) {
        return entry_begin(out, name, size) ? walk_copy_data(self) : ARCHIVE_OK;
    }
    byte_range run = {0};
    block next = {0};
    int result = read_block(self, &next);
    while (result == ARCHIVE_OK && extend_run(self, &run, &next)) {
        result = read_block(self, &next);
    }
    bool has_failed = result < ARCHIVE_OK;
    if (has_failed || (result == ARCHIVE_EOF && run.size == size)) {
        entry_place(out, extent_of(self, run));
    }
    entry_begin(out, name, size);
    return copy_run(self, run) ? copy_blocks(self, next, result) : result;
}
