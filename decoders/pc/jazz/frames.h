/* The two codings of cutscene frames. Each draws on a whole screen, or fails its reader. */
#ifndef DECODERS_JAZZ_FRAMES_H
#define DECODERS_JAZZ_FRAMES_H

#include "jazz/screen.h"

/* Both codings copy from the row above, so the screen has a blank one above its top. */
typedef struct jazz_canvas {
    uint8_t rows[(1 + JAZZ_SCREEN_HEIGHT) * JAZZ_SCREEN_WIDTH];
} jazz_canvas;

static inline uint8_t *jazz_screen_of(jazz_canvas *canvas) {
    return canvas->rows + JAZZ_SCREEN_WIDTH;
}

void jazz_read_key_frame(rd_reader *in, jazz_canvas *canvas);

/* The canvas holds the frame before. */
void jazz_read_delta_frame(rd_reader *in, jazz_canvas *canvas);

#endif
