/* The output of every LZ codec: literals and copies, into memory, the open artifact or nowhere.
 *
 * A format opens a window, hands it to a codec, and closes it:
 *
 *     lz_window window = lz_open(job, (lz_target){.to = LZ_TO_ARTIFACT, .size = size});
 *     inflate_unpack(&packed, &window, INFLATE_DEFLATE);
 *     bool is_whole = lz_close(&window, &packed);
 *
 * A codec writes through a cursor in a local variable, between lz_begin and lz_end. It stops at the
 * first write that fails, and leaves it to lz_close to say why. */
#ifndef DECODERS_SHARED_CODECS_LZ_WINDOW_H
#define DECODERS_SHARED_CODECS_LZ_WINDOW_H

#include "bit_stream.h"

#define LZ_ANY_SIZE UINT64_MAX

enum {
    LZ_REACH = 128 * 1024,    /* no codec may copy from farther back */
    LZ_MEMORY = 3 * LZ_REACH, /* the most that a window allocates; one into memory takes none */
    LZ_STRIDE = 16            /* quick copies move so many bytes at a time */
};

typedef enum lz_destination {
    LZ_TO_MEMORY,
    LZ_TO_ARTIFACT,
    LZ_TO_NOWHERE,
    LZ_TO_STAGE
} lz_destination;
typedef enum lz_checksum { LZ_NO_CRC, LZ_CRC16, LZ_CRC32 } lz_checksum;

typedef struct lz_target {
    lz_destination to;
    uint8_t *memory;  /* for LZ_TO_MEMORY: `size` bytes, all of which may be written to */
    uint64_t size;    /* what must come out, or LZ_ANY_SIZE */
    bool may_be_less; /* the size is only a bound */
    bool may_be_cut;  /* the last copy may run past the size, and is cut there */
    lz_checksum checksum;
    /* For LZ_TO_STAGE: a further codec, which gets the output in pieces. False stops this one. */
    bool (*stage)(void *context, rd_span bytes);
    void *context;
} lz_target;

/* What a copy finds before the start. Without any, such a copy is an error. */
typedef struct lz_history {
    bool exists;
    uint8_t fill;   /* what lies before the preset bytes */
    rd_span preset; /* optional: the bytes just before the start */
} lz_history;

#define LZ_ZEROS ((lz_history){.exists = true})
#define LZ_SPACES ((lz_history){.exists = true, .fill = ' '})

typedef enum lz_problem { LZ_FINE, LZ_TOO_LONG, LZ_TOO_FAR, LZ_HALTED } lz_problem;

typedef struct lz_window {
    rd_job *job;
    lz_target target;
    lz_history history; /* for the codec to set */
    uint32_t crc;       /* of all output, once the window is closed */
    lz_problem problem;
    uint8_t *first, *unsent, *at, *limit; /* places in the buffer, in this order */
    uint64_t dropped;                     /* output that came before `first` */
} lz_window;

lz_window lz_open(rd_job *job, lz_target target);

/* Sends on what is left, even after damage, and frees the buffer with all that was allocated after
 * it. Fails the reader if a write failed or the size is wrong, and says whether it is still ok. */
bool lz_close(lz_window *window, const rd_reader *in);

/* The number of bytes so far. */
static inline uint64_t lz_size(const lz_window *window) {
    return window->dropped + (size_t)(window->at - window->first);
}

/* Writes plain bytes, or the reader's next ones. Not while a cursor is in use. */
bool lz_write(lz_window *window, const uint8_t *bytes, size_t size);
bool lz_write_from(lz_window *window, rd_reader *in, uint64_t size);

/* The cursor's slow paths. */
bool lz_make_room(lz_window *window);
bool lz_match_slowly(lz_window *window, size_t distance, size_t length);

/* ---- For codecs ----------------------------------------------------------------------------- */

typedef struct lz_cursor {
    uint8_t *first, *at, *limit;
    lz_window *window;
} lz_cursor;

CODEC_INLINE lz_cursor lz_begin(lz_window *window) {
    return (lz_cursor){window->first, window->at, window->limit, window};
}

CODEC_INLINE void lz_end(const lz_cursor *out) {
    out->window->at = out->at;
}

CODEC_INLINE uint64_t lz_tell(const lz_cursor *out) {
    return out->window->dropped + (size_t)(out->at - out->first);
}

/* Whether another byte fits: the loop condition of a stream that has no end code. */
CODEC_INLINE bool lz_wants_more(lz_cursor *out) {
    if (__builtin_expect(out->at < out->limit, 1)) {
        return true;
    }
    lz_end(out);
    bool has_room = lz_make_room(out->window);
    *out = lz_begin(out->window);
    return has_room;
}

CODEC_INLINE bool lz_literal(lz_cursor *out, uint8_t byte) {
    if (!lz_wants_more(out)) {
        out->window->problem = out->window->problem == LZ_FINE ? LZ_TOO_LONG : out->window->problem;
        return false;
    }
    *out->at++ = byte;
    return true;
}

/* Like lz_copy, but may spoil LZ_STRIDE bytes behind the copy. */
CODEC_INLINE void lz_copy_quickly(uint8_t *to, size_t distance, size_t length) {
    const uint8_t *from = to - distance;
    const uint8_t *end = to + length;
    /* A short period is doubled until a whole stride no longer overlaps its source. */
    while (__builtin_expect(to - from < LZ_STRIDE, 0)) {
        uint64_t word;
        __builtin_memcpy(&word, from, sizeof word);
        __builtin_memcpy(to, &word, sizeof word);
        if (to - from > 8) {
            __builtin_memcpy(to + 8, from + 8, 8);
        }
        to += to - from;
        if (to >= end) {
            return;
        }
    }
    do {
        __builtin_memcpy(to, from, LZ_STRIDE);
        to += LZ_STRIDE;
        from += LZ_STRIDE;
    } while (to < end);
}

/* Repeats `length` bytes from `distance` back, where 1 is the last byte. */
CODEC_INLINE bool lz_match(lz_cursor *out, size_t distance, size_t length) {
    bool is_inside = distance - 1 < (size_t)(out->at - out->first);
    bool has_room = (uint64_t)length + LZ_STRIDE <= (size_t)(out->limit - out->at);
    if (__builtin_expect(is_inside && has_room, 1)) {
        lz_copy_quickly(out->at, distance, length);
        out->at += length;
        return true;
    }
    lz_end(out);
    bool is_written = lz_match_slowly(out->window, distance, length);
    *out = lz_begin(out->window);
    return is_written;
}

#endif
