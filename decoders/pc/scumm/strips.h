/* The pictures of rooms and objects, most of which are packed in upright strips. */
#ifndef DECODERS_SCUMM_STRIPS_H
#define DECODERS_SCUMM_STRIPS_H

#include <retrodec/plugin.h>

enum { SCUMM_STRIP_WIDTH = 8 };

typedef struct scumm_canvas {
    uint8_t *pixels;
    uint32_t width, height;
    bool has_holes; /* set if a strip lets the room's transparent colour show what is behind */
} scumm_canvas;

/* `in` starts with the strips' offsets, which count from `bias` bytes before it. */
void scumm_draw_strips(scumm_canvas *canvas, rd_reader in, uint32_t bias);

/* The same in 16 colours, where an offset has 16 bits. */
void scumm_draw_ega_strips(scumm_canvas *canvas, rd_reader in, uint32_t bias);

/* Rows of runs, as in a BOMP block. */
void scumm_draw_rows(scumm_canvas *canvas, rd_reader in);

#endif
