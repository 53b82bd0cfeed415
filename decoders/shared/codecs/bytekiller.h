/* The Amiga's ByteKiller: literals and copies, read from the last byte to the first and written
 * backwards too. A byte gives its lowest bit first, and a number takes its highest first. */
#ifndef DECODERS_SHARED_CODECS_BYTEKILLER_H
#define DECODERS_SHARED_CODECS_BYTEKILLER_H

#include <retrodec/plugin.h>

typedef struct bytekiller_stream {
    rd_span bytes;
    uint32_t bits; /* those that come before the bytes, below a set bit that marks their end */
    uint8_t distance_bias; /* what a distance has more than its number */
    bool may_be_cut;       /* the last literals may be more than fit */
} bytekiller_stream;

/* False unless it fills just this size. */
bool bytekiller_unpack(bytekiller_stream stream, uint8_t *out, size_t size);

#endif
