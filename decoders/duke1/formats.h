/* Duke Nukem (Apogee, 1991). The digit of a file's extension, .DNn, is its episode. */
#ifndef DECODERS_DUKE1_FORMATS_H
#define DECODERS_DUKE1_FORMATS_H

#include <retrodec/plugin.h>

extern const rd_format duke1_map_format;
extern const rd_format duke1_screen_format;
extern const rd_format duke1_tiles_format;

#endif
