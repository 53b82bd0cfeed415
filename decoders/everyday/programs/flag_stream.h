/* The streams of LZEXE, PKLITE and DIET: plain bytes, mixed with words of 16 flags.
 *
 * The next word is read as soon as the last flag is taken, before any byte that the same code
 * needs. Past its end a stream gives zeros, and is spent. */
#ifndef DECODERS_PROGRAMS_FLAG_STREAM_H
#define DECODERS_PROGRAMS_FLAG_STREAM_H

#include "programs/program.h"
#include "shared/codecs/lz_window.h"

enum { FLAGS_IN_WORD = 16 };

typedef struct flag_stream {
    rd_span bytes;
    size_t used;
    unsigned word, left; /* the flags that have not been taken, lowest first, and their number */
} flag_stream;

CODEC_INLINE bool stream_is_spent(const flag_stream *in) {
    return in->used > in->bytes.size;
}

CODEC_INLINE unsigned stream_byte(flag_stream *in) {
    size_t place = in->used++;
    return place < in->bytes.size ? in->bytes.data[place] : 0;
}

CODEC_INLINE void stream_refill(flag_stream *in) {
    in->word = stream_byte(in);
    in->word |= stream_byte(in) << 8;
    in->left = FLAGS_IN_WORD;
}

CODEC_INLINE flag_stream stream_open(rd_span bytes) {
    flag_stream in = {.bytes = bytes};
    stream_refill(&in);
    return in;
}

CODEC_INLINE unsigned stream_flag(flag_stream *in) {
    unsigned flag = in->word & 1;
    in->word >>= 1;
    if (--in->left == 0) {
        stream_refill(in);
    }
    return flag;
}

/* Appends flags to a number as its lowest bits. */
CODEC_INLINE unsigned stream_append(flag_stream *in, unsigned number, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        number = number << 1 | stream_flag(in);
    }
    return number;
}

/* All that is left of a reader, in the arena. Empty after a fault. */
static inline rd_span stream_load(rd_reader in) {
    size_t size = (size_t)rd_left(&in);
    const uint8_t *bytes = rd_load(&in, size);
    return (rd_span){bytes, bytes != NULL ? size : 0};
}

static inline lz_window stream_open_image(const program *self) {
    lz_target image = {
        .to = LZ_TO_MEMORY, .memory = self->image, .size = PROGRAM_SIZE_MAX, .may_be_less = true};
    return lz_open(self->body.job, image);
}

/* Moves the reader that a stream was loaded from to where the stream stopped, and fails it if that
 * was not at its end code. */
static inline bool stream_close(flag_stream in, lz_window *window, rd_reader *origin) {
    rd_skip(origin, rd_min(in.used, in.bytes.size));
    if (stream_is_spent(&in)) {
        rd_fail(origin, RD_CORRUPT, "the packed data ends without its end code");
    }
    return lz_close(window, origin);
}

#endif
