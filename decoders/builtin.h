/* Every family's descriptor, for programs that link the decoders in instead of loading them. */
#ifndef DECODERS_BUILTIN_H
#define DECODERS_BUILTIN_H

#include <retrodec/abi.h>

/* Ended by NULL. The build generates it. */
extern const rd_plugin *const builtin_plugins[];

#endif
