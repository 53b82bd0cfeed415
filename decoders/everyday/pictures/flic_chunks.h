/* The chunks of a FLIC frame, each of which changes the screen's pixels or colours. */
#ifndef DECODERS_PICTURES_FLIC_CHUNKS_H
#define DECODERS_PICTURES_FLIC_CHUNKS_H

#include <retrodec/plugin.h>

enum { FLIC_CHUNK_HEADER_SIZE = 6 /* its size, which counts these bytes too, and its type */ };

typedef struct flic_screen {
    uint32_t width, height;
    uint8_t *pixels;
    rd_palette palette;
} flic_screen;

/* Applies the file's next chunk and moves past it. Its frame states that it ends at this offset. */
void flic_apply_chunk(flic_screen *screen, rd_reader *in, uint64_t frame_end);

#endif
