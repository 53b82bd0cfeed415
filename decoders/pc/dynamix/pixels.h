/* The packed pixels of Dynamix's screens and sprites. */
#ifndef DECODERS_PC_DYNAMIX_PIXELS_H
#define DECODERS_PC_DYNAMIX_PIXELS_H

#include "chunks.h"
#include "shared/codecs/lzw.h"

enum {
    DYNAMIX_PIXELS_MAX = 4 * 1024 * 1024, /* of a file */
    DYNAMIX_CODE_WIDTH = 12,
    DYNAMIX_MEMORY = 3 * DYNAMIX_PIXELS_MAX + LZW_MEMORY(DYNAMIX_CODE_WIDTH),
};

/* Room for all the pixels of a file. NULL, with a fault, if they are none or too many. */
uint8_t *dynamix_new_pixels(const rd_reader *in, uint64_t count);

/* The first `count` pixels, of the chunk MA8:, or of BIN: with the high halves that VGA: may add.
 * NULL after a fault. */
uint8_t *dynamix_load_pixels(rd_reader chunks, uint64_t count);

#endif
