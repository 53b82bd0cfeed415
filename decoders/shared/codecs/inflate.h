/* Raw deflate (RFC 1951), and ZIP's Deflate64 with its longer and farther copies. */
#ifndef DECODERS_SHARED_CODECS_INFLATE_H
#define DECODERS_SHARED_CODECS_INFLATE_H

#include "lz_window.h"

typedef enum inflate_variant { INFLATE_DEFLATE, INFLATE_DEFLATE64 } inflate_variant;

/* Unpacks up to the last block. Leaves the reader behind the stream, or failed. */
void inflate_unpack(rd_reader *in, lz_window *window, inflate_variant variant);

#endif
