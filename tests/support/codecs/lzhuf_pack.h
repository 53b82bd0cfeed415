/* The inverse of shared/codecs/lzhuf.h. */
#ifndef TESTS_SUPPORT_CODECS_LZHUF_PACK_H
#define TESTS_SUPPORT_CODECS_LZHUF_PACK_H

#include "shared/codecs/lzhuf.h"
#include "support/put.h"

buffer lzhuf_pack(rd_span plain, unsigned symbols);

#endif
