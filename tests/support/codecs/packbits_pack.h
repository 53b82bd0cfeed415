/* The inverse of shared/codecs/packbits.h. */
#ifndef TESTS_SUPPORT_CODECS_PACKBITS_PACK_H
#define TESTS_SUPPORT_CODECS_PACKBITS_PACK_H

#include "shared/codecs/packbits.h"
#include "support/put.h"

/* Packs whole units as one stream of this kind, and frees them. */
buffer packbits_pack(packbits kind, buffer plain);

#endif
