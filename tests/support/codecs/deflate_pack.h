/* The inverse of shared/codecs/inflate.h. */
#ifndef TESTS_SUPPORT_CODECS_DEFLATE_PACK_H
#define TESTS_SUPPORT_CODECS_DEFLATE_PACK_H

#include "shared/codecs/inflate.h"
#include "support/put.h"

typedef enum deflate_blocks {
    DEFLATE_DYNAMIC,
    DEFLATE_FIXED,
    DEFLATE_STORED,
    DEFLATE_IN_TURN
} deflate_blocks;

typedef struct deflate_style {
    inflate_variant variant;
    deflate_blocks blocks;
    size_t block_tokens; /* 0: as many as a packer would take */
} deflate_style;

buffer deflate_pack(rd_span plain, deflate_style style);

#endif
