/* The blocks and the packed pixels of SCUMM. Each function takes over its buffers. */
#ifndef TESTS_ENCODERS_SCUMM_PACK_H
#define TESTS_ENCODERS_SCUMM_PACK_H

#include "support/put.h"

/* A tag of two letters gives a block of version 4. */
buffer scumm_pack_block(const char *tag, buffer body);

/* The offsets, counted from `bias` bytes before them, and the strips. */
buffer scumm_pack_strips(buffer pixels, unsigned width, unsigned codec, unsigned bias);

/* A whole picture of version 4, from pixels below 16. */
buffer scumm_pack_ega(buffer pixels, unsigned width);

/* A BOMP block. */
buffer scumm_pack_rows(buffer pixels, unsigned width);

#endif
