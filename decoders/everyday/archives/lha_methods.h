/* The ways in which LHA, LHarc and LArc pack an entry. */
#ifndef DECODERS_ARCHIVES_LHA_METHODS_H
#define DECODERS_ARCHIVES_LHA_METHODS_H

#include "checked_stream.h"

/* The codec of a method such as "lh5", or NULL. */
checked_codec *archives_lha_codec(const char *method);

#endif
