/* The inverse of everyday/archives/static_huffman.h. */
#ifndef TESTS_ENCODERS_ARCHIVES_STATIC_HUFFMAN_PACK_H
#define TESTS_ENCODERS_ARCHIVES_STATIC_HUFFMAN_PACK_H

#include "everyday/archives/static_huffman.h"
#include "support/put.h"

/* Copies reach up to 8 KiB or 64 KiB back. */
buffer static_huffman_pack(rd_span plain, static_huffman_reach reach, size_t block_tokens);

#endif
