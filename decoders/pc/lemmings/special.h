/* VGASPECn.DAT: one painting that takes the place of a level's terrain. */
#ifndef DECODERS_PC_LEMMINGS_SPECIAL_H
#define DECODERS_PC_LEMMINGS_SPECIAL_H

#include "ground.h"

enum { LEMMINGS_SPECIAL_WIDTH = 960, LEMMINGS_HEIGHT = 160 };

/* Draws it in rows `stride` apart, and sets the palette's own colours. */
bool lemmings_draw_special(rd_reader *file, uint8_t *pixels, size_t stride, rd_palette *palette);

#endif
