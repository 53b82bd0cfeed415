/* The formats of Jazz Jackrabbit (DOS, 1994). */
#ifndef DECODERS_JAZZ_FORMATS_H
#define DECODERS_JAZZ_FORMATS_H

#include <retrodec/plugin.h>

extern const rd_format jazz_rle_format;
extern const rd_format jazz_tiles_format;

#endif
