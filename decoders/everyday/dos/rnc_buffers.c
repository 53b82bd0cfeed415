#include "dos/rnc_buffers.h"

#include "shared/codecs/crc.h"
#include "shared/lz.h"

enum {
    HISTORY = 1 << RNC_VALUE_BITS,
    COPY_MAX = HISTORY + 1,
    SLACK = 128, /* more than a chunk's tables, or a step's codes and short copies */

    REFILL_MARK = 64 * 1024,
    PACKED_ROOM = REFILL_MARK + SLACK + COPY_MAX,
    FLUSH_MARK = HISTORY + 128 * 1024,
    UNPACKED_ROOM = FLUSH_MARK + 2 * COPY_MAX,

    OVERHANG = 1, /* the last word of bits may lack its second byte */
};

bool dos_rnc_fail(rnc_buffers *buffers, const uint8_t *next, const char *why) {
    rd_reader place = buffers->in;
    place.position -= next < buffers->packed_end ? (size_t)(buffers->packed_end - next) : 0;
    return rd_fail(&place, RD_CORRUPT, "%s", why);
}

bool dos_rnc_fail_too_long(rnc_buffers *buffers, const uint8_t *next) {
    return dos_rnc_fail(buffers, next, "the stream unpacks to more bytes than its header says");
}

static bool fail_too_short(rnc_buffers *buffers) {
    return dos_rnc_fail(buffers, buffers->packed_end,
                        "the stream unpacks to fewer bytes than its header says");
}

static void refill(rnc_buffers *buffers) {
    size_t kept = (size_t)(buffers->packed_end - buffers->at.next);
    size_t added = (size_t)rd_min(PACKED_ROOM - kept, rd_left(&buffers->in));
    memmove(buffers->packed, buffers->at.next, kept);
    rd_bytes(&buffers->in, buffers->packed + kept, added);
    buffers->at.next = buffers->packed;
    buffers->packed_end = buffers->packed + kept + added;
    memset(buffers->packed_end, 0, SLACK);
    buffers->refill_at = rd_left(&buffers->in) > 0 ? buffers->packed + REFILL_MARK
                                                   : buffers->packed_end + OVERHANG + 1;
}

static void start_output(rnc_buffers *buffers, size_t kept) {
    uint64_t needed = (uint64_t)kept + buffers->size_left;
    buffers->at.out = buffers->unpacked + kept;
    buffers->unwritten = buffers->at.out;
    buffers->flush_at = buffers->unpacked + rd_min(needed, FLUSH_MARK);
    buffers->unpacked_end = buffers->unpacked + rd_min(needed, UNPACKED_ROOM);
}

static void flush(rnc_buffers *buffers) {
    size_t size = (size_t)(buffers->at.out - buffers->unwritten);
    rd_write(buffers->in.job, buffers->unwritten, size);
    buffers->crc = crc16_add(buffers->crc, buffers->unwritten, size);
    buffers->size_left -= (uint32_t)size;
    size_t kept = buffers->size_left > 0 ? HISTORY : 0;
    memmove(buffers->unpacked, buffers->at.out - kept, kept);
    start_output(buffers, kept);
}

bool dos_rnc_open(rnc_buffers *buffers, rd_reader packed, uint32_t size) {
    *buffers = (rnc_buffers){.in = packed, .size_left = size};
    buffers->packed = rd_allocate(packed.job, rd_min(rd_left(&packed), PACKED_ROOM) + SLACK);
    buffers->unpacked = rd_allocate(packed.job, rd_min(size, UNPACKED_ROOM) + SLACK);
    if (buffers->unpacked == NULL) {
        return false;
    }
    buffers->at.next = buffers->packed;
    buffers->packed_end = buffers->packed;
    refill(buffers);
    start_output(buffers, 0);
    return true;
}

bool dos_rnc_slide(rnc_buffers *buffers) {
    const rnc_cursor *at = &buffers->at;
    if (at->next > buffers->packed_end + OVERHANG) {
        return fail_too_short(buffers);
    }
    if (at->out > buffers->unpacked_end) {
        return dos_rnc_fail_too_long(buffers, at->next);
    }
    if (at->next >= buffers->refill_at) {
        refill(buffers);
    }
    if (at->out >= buffers->flush_at) {
        flush(buffers);
    }
    return buffers->size_left > 0 && rd_ok(&buffers->in);
}

bool dos_rnc_copy_any_run(rnc_buffers *buffers, const uint8_t *next, uint8_t *out, size_t size) {
    if (size == 0) {
        return true;
    }
    if ((ptrdiff_t)size > buffers->packed_end - next) {
        return fail_too_short(buffers);
    }
    if ((ptrdiff_t)size > buffers->unpacked_end - out) {
        return dos_rnc_fail_too_long(buffers, next);
    }
    uint16_t key = buffers->key;
    for (size_t i = 0; i < size; i++) {
        out[i] = (uint8_t)(next[i] ^ key);
    }
    buffers->key = (uint16_t)(key >> 1 | key << 15);
    return true;
}

/* Each pass doubles the stretch that repeats. */
static void repeat(uint8_t *out, size_t distance, size_t length) {
    const uint8_t *from = out - distance;
    for (; length > distance; distance *= 2) {
        memcpy(out, from, distance);
        out += distance;
        length -= distance;
    }
    memcpy(out, from, length);
}

bool dos_rnc_copy_any_match(rnc_buffers *buffers, const uint8_t *next, uint8_t *out,
                            size_t distance, size_t length) {
    if (distance > (size_t)(out - buffers->unpacked)) {
        return dos_rnc_fail(buffers, next, "a match reaches back before the start of the stream");
    }
    if ((ptrdiff_t)length > buffers->unpacked_end - out) {
        return dos_rnc_fail_too_long(buffers, next);
    }
    if (distance == 1) {
        memset(out, out[-1], length);
    } else if (length <= RNC_SHORT_RUN) {
        lz_copy(out, distance, length);
    } else {
        repeat(out, distance, length);
    }
    return true;
}
