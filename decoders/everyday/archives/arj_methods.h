/* The ways in which ARJ packs an entry. */
#ifndef DECODERS_ARCHIVES_ARJ_METHODS_H
#define DECODERS_ARCHIVES_ARJ_METHODS_H

#include "checked_stream.h"

/* The codec of a method, or NULL. */
checked_codec *archives_arj_codec(unsigned method);

#endif
