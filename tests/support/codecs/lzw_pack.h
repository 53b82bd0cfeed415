/* The inverse of shared/codecs/lzw.h. */
#ifndef TESTS_SUPPORT_CODECS_LZW_PACK_H
#define TESTS_SUPPORT_CODECS_LZW_PACK_H

#include "shared/codecs/lzw.h"
#include "support/put.h"

/* If the style has a clear code, it is sent after every `clear_after` strings; 0 is never. With
 * LZW_CLEAR_AND_END and LZW_END_AND_CLEAR it also comes first. */
buffer lzw_pack(rd_span plain, const lzw_style *style, size_t clear_after);

#endif
