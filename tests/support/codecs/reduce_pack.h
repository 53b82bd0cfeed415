/* The inverse of shared/codecs/reduce.h. */
#ifndef TESTS_SUPPORT_CODECS_REDUCE_PACK_H
#define TESTS_SUPPORT_CODECS_REDUCE_PACK_H

#include "shared/codecs/reduce.h"
#include "support/put.h"

buffer reduce_pack(rd_span plain, unsigned factor);

#endif
