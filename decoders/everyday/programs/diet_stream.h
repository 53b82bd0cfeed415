/* The compression of DIET, which is the same in programs and in data files. */
#ifndef DECODERS_PROGRAMS_DIET_STREAM_H
#define DECODERS_PROGRAMS_DIET_STREAM_H

#include "shared/codecs/lz_window.h"

/* Unpacks all of the reader, which has at most PROGRAM_SIZE_MAX bytes, and closes the window. */
bool programs_diet_unpack(rd_reader packed, lz_window *window);

#endif
