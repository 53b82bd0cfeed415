/* The palettes of 8-bit levels that lie in files of their own beside the input. */
#ifndef DECODERS_SINGLES_COLORS_H
#define DECODERS_SINGLES_COLORS_H

#include "shared/palette_option.h"

/* The user's palette, or else a companion's 256 colours of 8-bit levels, or else greys. Each colour
 * has `lead` bytes before its R, G and B. */
void singles_choose_palette(rd_job *job, rd_palette *palette, const char *name, size_t lead);

#endif
