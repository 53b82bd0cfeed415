/* Jill's palette, which the game keeps in its program and in no data file. */
#ifndef DECODERS_JILL_COLORS_H
#define DECODERS_JILL_COLORS_H

#include "shared/palette.h"

/* The palette of the shareware episode, as VGA levels. */
void jill_builtin_levels(uint8_t levels[PALETTE_BYTES]);

/* Reads the first palette in a program, and leaves the reader at its start. */
bool jill_find_palette(rd_reader *program, rd_palette *palette);

#endif
