#ifndef DECODERS_ATARI7800_FORMATS_H
#define DECODERS_ATARI7800_FORMATS_H

#include <retrodec/plugin.h>

extern const rd_format atari7800_maria_format;
extern const rd_format atari7800_a78_format;

#endif
