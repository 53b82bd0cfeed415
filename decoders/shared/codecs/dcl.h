/* The streams of PKWARE's Data Compression Library, as Ben Rudiak-Gould described them. */
#ifndef DECODERS_SHARED_CODECS_DCL_H
#define DECODERS_SHARED_CODECS_DCL_H

#include "lz_window.h"

/* The first byte says whether literals are coded, and the second how many low bits a distance has.
 */
enum { DCL_BINARY, DCL_CODED, DCL_LOW_BITS_MIN = 4, DCL_LOW_BITS_MAX = 6 };

/* The lengths of the fixed codes. */
extern const uint8_t dcl_literal_lengths[256], dcl_length_lengths[16], dcl_distance_lengths[64];

/* Unpacks a stream that runs through several readers, as for bits_open_parts. */
void dcl_unpack_parts(rd_reader *parts, size_t count, lz_window *window);

/* Unpacks a stream, from its two bytes of header. Leaves the reader behind it, or failed. */
static inline void dcl_unpack(rd_reader *in, lz_window *window) {
    dcl_unpack_parts(in, 1, window);
}

#endif
