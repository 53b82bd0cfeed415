/* The inverse of shared/codecs/shrink.h. */
#ifndef TESTS_SUPPORT_CODECS_SHRINK_PACK_H
#define TESTS_SUPPORT_CODECS_SHRINK_PACK_H

#include "shared/codecs/shrink.h"
#include "support/put.h"

buffer shrink_pack(rd_span plain);

#endif
