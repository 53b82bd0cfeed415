/* What the actors in a level are. */
#ifndef DECODERS_DUKE1_ACTORS_H
#define DECODERS_DUKE1_ACTORS_H

#include <retrodec/plugin.h>

/* The name of a kind of actor, or its number if it has none. */
rd_text duke1_actor_name(unsigned kind);

#endif
