/* The EGA pictures of id's games: four planes of bits, and perhaps one that masks them. */
#ifndef DECODERS_KEEN_EGA_H
#define DECODERS_KEEN_EGA_H

#include "shared/palette.h"

enum { KEEN_PLANES = 4, KEEN_WHITE = 15, KEEN_CLEAR = RGBI_COLORS };

/* The 16 EGA colours, and a transparent black at KEEN_CLEAR. */
rd_palette keen_ega_palette(void);

/* Gives 8 x groups pixels. Where a bit of the mask, which may be NULL, is set they are clear. */
void keen_ega_merge(uint8_t *pixels, const uint8_t *planes, size_t plane_stride,
                    const uint8_t *mask, size_t groups);

#endif
