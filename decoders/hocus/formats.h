/* Hocus Pocus (Apogee, 1994). */
#ifndef DECODERS_HOCUS_FORMATS_H
#define DECODERS_HOCUS_FORMATS_H

#include <retrodec/plugin.h>

extern const rd_format hocus_dat_format;

#endif
