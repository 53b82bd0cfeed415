/* ZIP's methods 2 to 5: copies behind an escape byte, and then short codes for the bytes that often
 * follow another. Source: PKWARE's APPNOTE, section 5.2. */
#ifndef DECODERS_SHARED_CODECS_REDUCE_H
#define DECODERS_SHARED_CODECS_REDUCE_H

#include "lz_window.h"

enum { REDUCE_ESCAPE = 0x90, REDUCE_SHORTEST = 3, REDUCE_FOLLOWERS_MAX = 32 };

/* The bits of an index into a set of so many followers. */
static inline unsigned reduce_index_width(unsigned count) {
    return count <= 2 ? 1 : 32 - (unsigned)__builtin_clz(count - 1);
}

/* Fills the window, whose size must be known since the stream has no end code. The factor is 1 to
 * 4, one less than the method. Leaves the reader behind the stream, or failed. */
void reduce_unpack(rd_reader *in, lz_window *window, unsigned factor);

#endif
