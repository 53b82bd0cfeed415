/* Encoders for Westwood's two codings. */
#ifndef TESTS_DECODERS_PACKS_WESTWOOD_H
#define TESTS_DECODERS_PACKS_WESTWOOD_H

#include "support/kit.h"

/* Frees its input. */
buffer westwood_packed(buffer plain);

/* The XOR delta between two pictures of one size. */
buffer westwood_delta(buffer before, buffer after);

#endif
