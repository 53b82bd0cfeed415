/* Ultima Underworld keeps its palettes in PALS.DAT. Only the program knows which a file takes. */
#ifndef DECODERS_UNDERWORLD_COLORS_H
#define DECODERS_UNDERWORLD_COLORS_H

#include "shared/palette_option.h"

/* The user's palette, the one that the input's name calls for, or greys. */
void underworld_choose_palette(rd_job *job, rd_palette *palette);

#endif
