/* The inverse of shared/codecs/lzss.h. */
#ifndef TESTS_SUPPORT_CODECS_LZSS_PACK_H
#define TESTS_SUPPORT_CODECS_LZSS_PACK_H

#include "shared/codecs/lzss.h"
#include "support/put.h"

buffer lzss_pack(rd_span plain, const lzss_style *style);

#endif
