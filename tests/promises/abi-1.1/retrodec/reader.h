/* The bounded, positional reader.
 *
 * A reader is a small value: copy it to remember a place. Readers made from one another share a
 * fault, and the first fault sticks: from then on they all give zeros and rd_ok is false. So a
 * decoder reads a whole structure and asks once. A fault of the input is the job's error; the sink
 * still works after it, so that what was undamaged can be written. */
#ifndef RETRODEC_READER_H
#define RETRODEC_READER_H

#include "text.h"

typedef struct rd_reader {
    rd_job *job;
    rd_source *source;
    rd_fault *fault;
    uint64_t start, position, end; /* offsets in the source */
    uint64_t origin;               /* for bytes in memory: where in the file they came from */
    bool in_memory;
} rd_reader;

static inline rd_reader rd_read_source(rd_job *job, rd_source *source) {
    return (rd_reader){.job = job, .source = source, .fault = &source->fault, .end = source->size};
}

/* A reader at the start of the job's file. */
static inline rd_reader rd_input(rd_job *job) {
    return rd_read_source(job, job->input);
}

/* ---- State ---------------------------------------------------------------------------------- */

static inline bool rd_ok(const rd_reader *in) {
    return in->fault->kind == RD_OK && !in->job->halted;
}

static inline uint64_t rd_size(const rd_reader *in) {
    return in->end - in->start;
}

static inline uint64_t rd_tell(const rd_reader *in) {
    return in->position - in->start;
}

static inline uint64_t rd_left(const rd_reader *in) {
    return in->end - in->position;
}

/* The condition of a loop that reads to the end. */
static inline bool rd_more(const rd_reader *in) {
    return rd_ok(in) && in->position < in->end;
}

/* ---- Faults --------------------------------------------------------------------------------- */

static inline rd_fault rd_make_fault(const rd_reader *in, rd_error kind, const rd_text *message) {
    rd_fault fault = {.kind = kind, .offset = in->in_memory ? in->origin : in->position};
    memcpy(fault.message, message->chars, sizeof fault.message);
    return fault;
}

/* Stops the reader here, unless it has stopped already. Always false, to be returned. */
RD_PRINTF(3)
__attribute__((cold)) static inline bool rd_fail(const rd_reader *in, rd_error kind,
                                                 const char *format, ...) {
    if (rd_ok(in)) {
        RD_PRINT_ARGUMENTS(message, format);
        *in->fault = rd_make_fault(in, kind, &message);
    }
    return false;
}

/* Records damage here and lets the reader go on. */
RD_PRINTF(3)
__attribute__((cold)) static inline void rd_damage(const rd_reader *in, rd_error kind,
                                                   const char *format, ...) {
    RD_PRINT_ARGUMENTS(message, format);
    rd_fault fault = rd_make_fault(in, kind, &message);
    in->job->host->damage(in->job, &fault);
}

/* A copy of the reader with a fresh fault of its own, which the job does not hear of unless it is
 * passed to rd_report: for trying a layout, or for a part whose damage need not end the rest. */
static inline rd_reader rd_attempt(const rd_reader *in, rd_fault *fault) {
    rd_reader attempt = *in;
    fault->kind = RD_OK;
    attempt.fault = fault;
    return attempt;
}

/* Records the fault of an attempt or a companion, if any, as damage. True if there was none. */
static inline bool rd_report(const rd_reader *in) {
    if (in->fault->kind == RD_OK) {
        return rd_ok(in);
    }
    if (in->in_memory || in->source == in->job->input) {
        in->job->host->damage(in->job, in->fault);
        return false;
    }
    rd_reader input = rd_input(in->job);
    rd_damage(&input, (rd_error)in->fault->kind, "its companion %s is damaged at offset %llu: %s",
              in->source->name, (unsigned long long)in->fault->offset, in->fault->message);
    return false;
}

__attribute__((cold)) static inline bool rd_fail_short(const rd_reader *in, uint64_t lacking) {
    bool is_file_end = !in->in_memory && in->end == in->source->size;
    return rd_fail(in, is_file_end ? RD_TRUNCATED : RD_CORRUPT,
                   "%s ends at least %llu byte%s early", is_file_end ? "the file" : "a block",
                   (unsigned long long)lacking, lacking == 1 ? "" : "s");
}

/* Whether this many bytes are left; fails the reader if not. */
static inline bool rd_need(const rd_reader *in, uint64_t size) {
    return size <= rd_left(in) ? rd_ok(in) : rd_fail_short(in, size - rd_left(in));
}

/* Charges the job for reading, or for other work that a small file can ask for without end. */
static inline bool rd_spend(rd_job *job, uint64_t bytes) {
    if (bytes > job->read_budget) {
        job->host->overspend(job);
        return false;
    }
    job->read_budget -= bytes;
    return true;
}

/* ---- Moving --------------------------------------------------------------------------------- */

static inline bool rd_skip(rd_reader *in, uint64_t size) {
    if (!rd_need(in, size)) {
        return false;
    }
    in->position += size;
    return true;
}

/* Goes to an offset from the reader's start. */
static inline bool rd_seek(rd_reader *in, uint64_t offset) {
    if (offset > rd_size(in)) {
        return rd_fail_short(in, offset - rd_size(in));
    }
    in->position = in->start + offset;
    return rd_ok(in);
}

/* A copy of the reader, moved to an offset from its start. */
static inline rd_reader rd_at(const rd_reader *in, uint64_t offset) {
    rd_reader moved = *in;
    rd_seek(&moved, offset);
    return moved;
}

/* A reader of only the next bytes, which `in` skips. Its offsets count from 0. */
static inline rd_reader rd_take(rd_reader *in, uint64_t size) {
    rd_reader part = *in;
    part.start = in->position;
    rd_skip(in, size);
    part.end = in->position;
    return part;
}

/* A reader of only these bytes. `in` does not move. */
static inline rd_reader rd_slice(const rd_reader *in, uint64_t offset, uint64_t size) {
    rd_reader moved = rd_at(in, offset);
    return rd_take(&moved, size);
}

/* A reader of everything from an offset on. `in` does not move. */
static inline rd_reader rd_from(const rd_reader *in, uint64_t offset) {
    rd_reader moved = rd_at(in, offset);
    return rd_take(&moved, rd_left(&moved));
}

/* A reader of bytes in memory, such as an unpacked block. Its faults are those of `origin`, at
 * origin's present place. `storage` must outlive it. */
static inline rd_reader rd_over(const rd_reader *origin, rd_source *storage, const uint8_t *bytes,
                                size_t size) {
    *storage = (rd_source){.size = size, .window_size = size, .window = bytes, .name = ""};
    rd_reader in = rd_read_source(origin->job, storage);
    in.fault = origin->fault;
    in.origin = origin->in_memory ? origin->origin : origin->position;
    in.in_memory = true;
    return in;
}

/* ---- Borrowing: such pointers live until the next read of the same file -----------------------
 */

/* Makes the window hold the next bytes, which must exist, and points at them. */
static inline const uint8_t *rd_locate(const rd_reader *in, size_t size) {
    rd_source *source = in->source;
    bool is_held = in->position >= source->window_start &&
                   in->position + size <= source->window_start + source->window_size;
    if (!is_held && !in->job->host->refill(in->job, source, in->position, size)) {
        return NULL;
    }
    return source->window + (in->position - source->window_start);
}

/* Reads up to RD_BORROW_MAX bytes in one piece, without a copy. NULL on failure. */
static inline const uint8_t *rd_borrow(rd_reader *in, size_t size) {
    if (!rd_need(in, size) || !rd_spend(in->job, size)) {
        return NULL;
    }
    const uint8_t *bytes = size == 0 ? (const uint8_t *)"" : rd_locate(in, size);
    in->position += size;
    return bytes;
}

/* For hot loops: as many of the next bytes as are at hand, and at least `least` unless fewer are
 * left. Empty at the end or after a fault. The reader stays put until rd_consume. */
static inline rd_span rd_window(const rd_reader *in, size_t least) {
    size_t wanted = (size_t)rd_min(rd_max(least, 1), rd_left(in));
    const uint8_t *bytes = rd_more(in) ? rd_locate(in, wanted) : NULL;
    if (bytes == NULL) {
        return (rd_span){(const uint8_t *)"", 0};
    }
    uint64_t held = in->source->window_start + in->source->window_size - in->position;
    return (rd_span){bytes, (size_t)rd_min(held, rd_left(in))};
}

/* Moves over bytes that were used from a window. */
static inline bool rd_consume(rd_reader *in, size_t size) {
    return rd_skip(in, size) && rd_spend(in->job, size);
}

/* Reads whatever is at hand, at most `most` bytes. Empty at the end or after a fault. */
static inline rd_span rd_chunk(rd_reader *in, uint64_t most) {
    rd_span chunk = rd_window(in, 1);
    chunk.size = (size_t)rd_min(chunk.size, most);
    chunk.size = rd_consume(in, chunk.size) ? chunk.size : 0;
    return chunk;
}

/* ---- Reading -------------------------------------------------------------------------------- */

/* Copies out the next bytes; on failure `target` is zeroed. */
static inline bool rd_bytes(rd_reader *in, void *target, size_t size) {
    rd_need(in, size);
    for (size_t done = 0; done < size && rd_ok(in);) {
        rd_span chunk = rd_chunk(in, size - done);
        memcpy((uint8_t *)target + done, chunk.data, chunk.size);
        done += chunk.size;
    }
    if (!rd_ok(in)) {
        memset(target, 0, size);
    }
    return rd_ok(in);
}

/* The bytes of a number, or zeros on failure. */
static inline const uint8_t *rd_field(rd_reader *in, size_t size) {
    const uint8_t *bytes = rd_borrow(in, size);
    return bytes != NULL ? bytes : (const uint8_t *)"\0\0\0";
}

static inline uint8_t rd_u8(rd_reader *in) {
    return *rd_field(in, 1);
}

static inline int8_t rd_s8(rd_reader *in) {
    return (int8_t)rd_u8(in);
}

static inline uint16_t rd_u16le(rd_reader *in) {
    return rd_le16(rd_field(in, 2));
}

static inline int16_t rd_s16le(rd_reader *in) {
    return (int16_t)rd_u16le(in);
}

static inline uint32_t rd_u24le(rd_reader *in) {
    return rd_le24(rd_field(in, 3));
}

static inline uint32_t rd_u32le(rd_reader *in) {
    return rd_le32(rd_field(in, 4));
}

static inline uint16_t rd_u16be(rd_reader *in) {
    return rd_be16(rd_field(in, 2));
}

static inline uint32_t rd_u32be(rd_reader *in) {
    return rd_be32(rd_field(in, 4));
}

/* Moves over these bytes if they come next. Anything else, the end too, is no fault. */
static inline bool rd_accept(rd_reader *in, const void *bytes, size_t size) {
    rd_span next = rd_window(in, size);
    return next.size >= size && memcmp(next.data, bytes, size) == 0 && rd_consume(in, size);
}

#endif
