/* The blocks of Earthworm Jim's archive, which start with MG!2. They are packed as by the Amiga's
 * Imploder, with little-endian fields: read and written from the end to the start. */
#ifndef DECODERS_SINGLES_EWJ_BLOCK_H
#define DECODERS_SINGLES_EWJ_BLOCK_H

#include <retrodec/plugin.h>

enum { EWJ_BLOCK_SIZE = 64 * 1024, EWJ_PACKED_MAX = 2 * EWJ_BLOCK_SIZE };

/* Unpacks up to EWJ_BLOCK_SIZE bytes and gives their number, or fails the reader and gives 0. It
 * allocates up to EWJ_PACKED_MAX bytes, and frees them. */
size_t singles_unpack_ewj_block(rd_reader *in, uint8_t *plain);

#endif
