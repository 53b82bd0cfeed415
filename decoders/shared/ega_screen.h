/* The EGA's screen of 320x200 in 16 colours, as its memory holds it: four planes of bits. */
#ifndef DECODERS_SHARED_EGA_SCREEN_H
#define DECODERS_SHARED_EGA_SCREEN_H

#include <retrodec/plugin.h>

enum {
    EGA_WIDTH = 320,
    EGA_HEIGHT = 200,
    EGA_PLANES = 4,
    EGA_ROW_SIZE = EGA_WIDTH / 8,
    EGA_PLANE_SIZE = EGA_ROW_SIZE * EGA_HEIGHT
};

/* Writes so many rows from the top as screen.png. The planes start `plane_stride` apart. */
void ega_screen_save(rd_job *job, const uint8_t *planes, size_t plane_stride, uint32_t rows,
                     const rd_palette *palette);

#endif
