/* The inverse of shared/codecs/implode.h. */
#ifndef TESTS_SUPPORT_CODECS_IMPLODE_PACK_H
#define TESTS_SUPPORT_CODECS_IMPLODE_PACK_H

#include "shared/codecs/implode.h"
#include "support/put.h"

buffer implode_pack(rd_span plain, unsigned flags);

#endif
