/* Pixels as they lay in video memory, in files that say little or nothing about them. */
#ifndef DECODERS_PICTURES_RAW_PIXELS_H
#define DECODERS_PICTURES_RAW_PIXELS_H

#include "shared/palette.h"

enum { MODE_13H_WIDTH = 320, MODE_13H_HEIGHT = 200, MODE_13H_SIZE = 64000 };

/* The 2^depth colours that a PC shows by default: black and white, the CGA's cyan and magenta, or
 * RGBI. Beyond 4 bits they are even greys. */
void pictures_raw_palette(rd_palette *palette, unsigned depth);

#endif
