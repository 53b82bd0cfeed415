/* A zip entry's bytes, in whichever method. */
#include "shared/codecs/implode.h"
#include "shared/codecs/inflate.h"
#include "shared/codecs/reduce.h"
#include "shared/codecs/shrink.h"
#include "unpack/causes.h"
#include "unpack/zip.h"

enum { SHRUNK = 1, REDUCED_1, REDUCED_4 = 5, IMPLODED, DEFLATED = 8, DEFLATED_64 };
enum { LINK_TARGET_MAX = 120 };

static void copy_stored(rd_reader *packed) {
    while (rd_more(packed)) {
        rd_span chunk = rd_chunk(packed, RD_BORROW_MAX);
        rd_write(packed->job, chunk.data, chunk.size);
    }
}

/* ISA-L is faster than the shared codec, which plugins must make do with. */
static void inflate_quickly(const zip_entry *entry, rd_reader *packed) {
    static struct inflate_state state; /* these are too large for a stack */
    static uint8_t piece[STREAM_PIECE];
    isal_inflate_init(&state);
    uint64_t written = 0;
    while (rd_ok(packed) && state.block_state != ISAL_BLOCK_FINISH && written <= entry->size) {
        rd_span window = rd_window(packed, 1);
        state.next_in = (uint8_t *)window.data;
        state.avail_in = (uint32_t)window.size;
        state.next_out = piece;
        state.avail_out = sizeof piece;
        int result = isal_inflate(&state);
        size_t taken = window.size - state.avail_in;
        size_t size = sizeof piece - state.avail_out;
        bool is_stuck = taken == 0 && size == 0 && state.block_state != ISAL_BLOCK_FINISH;
        if (result != ISAL_DECOMP_OK || is_stuck) {
            rd_fail(packed, RD_CORRUPT, "its deflate data is damaged");
            return;
        }
        rd_consume(packed, taken);
        rd_write(packed->job, piece, size);
        written += size;
    }
}

static void unpack_with_shared_codec(const zip_entry *entry, rd_reader *packed) {
    lz_window window = lz_open(packed->job, (lz_target){.to = LZ_TO_ARTIFACT, .size = entry->size});
    if (entry->method == SHRUNK) {
        shrink_unpack(packed, &window);
    } else if (entry->method <= REDUCED_4) {
        reduce_unpack(packed, &window, entry->method - REDUCED_1 + 1U);
    } else if (entry->method == IMPLODED) {
        implode_unpack(packed, &window, entry->flags);
    } else {
        inflate_unpack(packed, &window, INFLATE_DEFLATE64);
    }
    lz_close(&window, packed);
}

static void unpack(const zip_entry *entry, rd_reader *packed) {
    if (entry->method == ZIP_STORED) {
        copy_stored(packed);
    } else if (entry->size == 0) {
        return; /* it need not have even an empty stream */
    } else if (entry->method == DEFLATED) {
        inflate_quickly(entry, packed);
    } else if (entry->method <= IMPLODED || entry->method == DEFLATED_64) {
        unpack_with_shared_codec(entry, packed);
    } else {
        zip_lend_entry(entry, packed);
    }
}

static bool refuse_link(const zip_entry *entry, rd_reader *packed) {
    char target[LINK_TARGET_MAX + 1] = "another file";
    if (entry->method == ZIP_STORED) {
        size_t size = (size_t)rd_min(rd_size(packed), LINK_TARGET_MAX);
        rd_bytes(packed, target, size);
        target[size] = '\0';
    }
    return rd_fail(packed, RD_UNSUPPORTED, "it is only a symbolic link to %s", target);
}

static bool can_unpack(const zip_entry *entry, rd_reader *packed) {
    if ((entry->flags & ZIP_ENCRYPTED) != 0) {
        return rd_fail(packed, RD_UNSUPPORTED, CAUSE_PASSWORD);
    }
    if (entry->type == ZIP_SYMBOLIC_LINK) {
        return refuse_link(entry, packed);
    }
    return entry->type == ZIP_FILE ? rd_ok(packed)
                                   : rd_fail(packed, RD_UNSUPPORTED, "it is not a regular file");
}

static void verify(const input_job *job, const zip_entry *entry, const rd_reader *packed) {
    uint64_t written = job->out->records.artifact_size;
    if (written != entry->size) {
        rd_fail(packed, RD_CORRUPT, "it does not unpack to its %llu bytes",
                (unsigned long long)entry->size);
    } else if (job->crc != entry->crc) {
        rd_fail(packed, RD_CORRUPT, "its CRC is wrong, so it is damaged");
    }
}

void zip_write_entry(input_job *job, const zip_entry *entry, const char *name, rd_reader *packed) {
    entry_writer *out = job->out;
    if (entry->method == ZIP_STORED && entry->size == rd_left(packed)) {
        entry_place(out, (extent){.offset = packed->position, .size = entry->size});
    }
    if (entry_begin(out, name, entry->size)) {
        job->crc = 0;
        if (can_unpack(entry, packed)) {
            unpack(entry, packed);
            verify(job, entry, packed);
        }
        out->entry_fault = job->job.halted ? job->halt : *packed->fault;
    }
    entry_end(out);
}

rd_reader zip_take_packed(rd_reader *in, const zip_entry *entry) {
    if (entry->packed_size > rd_left(in)) {
        rd_fail(in, RD_TRUNCATED, CAUSE_CUT);
    }
    return rd_take(in, entry->packed_size);
}
