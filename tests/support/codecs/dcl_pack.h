/* The inverse of shared/codecs/dcl.h. */
#ifndef TESTS_SUPPORT_CODECS_DCL_PACK_H
#define TESTS_SUPPORT_CODECS_DCL_PACK_H

#include "shared/codecs/dcl.h"
#include "support/put.h"

/* The mode is DCL_BINARY or DCL_CODED; 4 to 6 low bits give a window of 1 to 4 KiB. */
buffer dcl_pack(rd_span plain, unsigned mode, unsigned low_bits);

#endif
