/* The EGA's pictures of 16 colours: four planes of bits, and perhaps one that masks them. */
#ifndef DECODERS_SHARED_EGA_H
#define DECODERS_SHARED_EGA_H

#include "shared/palette.h"

enum { EGA_PLANES = 4, EGA_WHITE = RGBI_COLORS - 1, EGA_CLEAR = RGBI_COLORS };

/* A whole screen. */
enum {
    EGA_WIDTH = 320,
    EGA_HEIGHT = 200,
    EGA_ROW_SIZE = EGA_WIDTH / 8,
    EGA_PLANE_SIZE = EGA_ROW_SIZE * EGA_HEIGHT
};

/* The 16 colours, and a transparent black at EGA_CLEAR. */
rd_palette ega_palette(void);

/* Gives 8 x groups pixels. Where a bit of the mask, which may be NULL, is set they are clear. */
void ega_merge(uint8_t *pixels, const uint8_t *planes, size_t plane_stride, const uint8_t *mask,
               size_t groups);

/* Writes so many rows from the top as screen.png. The planes start `plane_stride` apart. */
void ega_save_screen(rd_job *job, const uint8_t *planes, size_t plane_stride, uint32_t rows,
                     const rd_palette *palette);

#endif
