/* What the objects in a map are. The two games number them differently. */
#ifndef DECODERS_JILL_KINDS_H
#define DECODERS_JILL_KINDS_H

#include "jill/state.h"

/* The name of a kind of object, or its number if it has none. */
rd_text jill_kind_name(jill_game game, unsigned kind);

#endif
