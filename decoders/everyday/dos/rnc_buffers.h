/* The two sliding buffers that RNC's methods work between, whatever the stream's size.
 *
 * While rnc_is_ready holds, both have room for the longest step that a method can take, and slack
 * behind that. So short copies are made at a fixed size and unchecked; one that oversteps the
 * stream is caught at the next dos_rnc_slide. */
#ifndef DECODERS_DOS_RNC_BUFFERS_H
#define DECODERS_DOS_RNC_BUFFERS_H

#include <retrodec/plugin.h>

enum {
    RNC_VALUE_BITS = 16, /* of a literal run, a match's length or its distance */
    RNC_SHORT_RUN = 16,
    RNC_SHORT_MATCH = 32,
};

/* All that a step changes. Hot loops keep a copy in registers. */
typedef struct rnc_cursor {
    const uint8_t *next;
    uint8_t *out;
    uint64_t bits;
    unsigned bit_count; /* taken from the packed bytes but not yet used */
} rnc_cursor;

typedef struct rnc_buffers {
    rnc_cursor at;
    uint16_t key; /* 0 if the literals are plain */

    rd_reader in; /* the packed bytes that follow packed_end */
    uint8_t *packed, *packed_end, *refill_at;

    uint8_t *unpacked, *unwritten, *flush_at, *unpacked_end;
    uint32_t size_left; /* counted from `unwritten` */
    uint16_t crc;       /* of what has been written */
} rnc_buffers;

/* Releasing `packed` frees both buffers. False if the job is halted. */
bool dos_rnc_open(rnc_buffers *buffers, rd_reader packed, uint32_t size);

/* Writes the output so far to the open artifact and makes the buffers ready again. False once the
 * stream is whole, or has failed. */
bool dos_rnc_slide(rnc_buffers *buffers);

/* These fail the stream at a place in the packed buffer. Always false. */
__attribute__((cold)) bool dos_rnc_fail(rnc_buffers *buffers, const uint8_t *next, const char *why);
__attribute__((cold)) bool dos_rnc_fail_too_long(rnc_buffers *buffers, const uint8_t *next);

/* The checked forms of the copies below. */
bool dos_rnc_copy_any_run(rnc_buffers *buffers, const uint8_t *next, uint8_t *out, size_t size);
bool dos_rnc_copy_any_match(rnc_buffers *buffers, const uint8_t *next, uint8_t *out,
                            size_t distance, size_t length);

static inline bool rnc_is_ready(const rnc_buffers *buffers, const rnc_cursor *at) {
    return at->next < buffers->refill_at && at->out < buffers->flush_at;
}

/* Whether another step may be taken from the buffers' own cursor. */
static inline bool rnc_prepare(rnc_buffers *buffers) {
    return rnc_is_ready(buffers, &buffers->at) ? rd_ok(&buffers->in) : dos_rnc_slide(buffers);
}

static inline bool rnc_copy_run(rnc_buffers *buffers, rnc_cursor *at, size_t size) {
    if (__builtin_expect(size <= RNC_SHORT_RUN && buffers->key == 0, true)) {
        memcpy(at->out, at->next, RNC_SHORT_RUN);
    } else if (!dos_rnc_copy_any_run(buffers, at->next, at->out, size)) {
        return false;
    }
    at->next += size;
    at->out += size;
    return true;
}

static inline bool rnc_copy_match(rnc_buffers *buffers, rnc_cursor *at, size_t distance,
                                  size_t length) {
    bool is_inside = distance <= (size_t)(at->out - buffers->unpacked);
    if (__builtin_expect(is_inside && length <= distance && length <= RNC_SHORT_MATCH, true)) {
        const size_t half = RNC_SHORT_MATCH / 2;
        memmove(at->out, at->out - distance, half);
        memmove(at->out + half, at->out - distance + half, half);
    } else if (!dos_rnc_copy_any_match(buffers, at->next, at->out, distance, length)) {
        return false;
    }
    at->out += length;
    return true;
}

#endif
