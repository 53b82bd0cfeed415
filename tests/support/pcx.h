/* A writer of PCX in every layout. */
#ifndef TESTS_SUPPORT_PCX_H
#define TESTS_SUPPORT_PCX_H

#include "support/put.h"

typedef struct pcx_picture {
    unsigned version, bits, planes;
    unsigned left, top, width, height;
    unsigned x_resolution, y_resolution;
    unsigned palette_info;
    unsigned line_spare;   /* bytes that follow the pixels of each line */
    bool is_raw;           /* no run-length coding */
    bool runs_cross_lines; /* most programs start afresh on each */
    uint8_t colors[48];
    const uint8_t *pixels; /* an index each, or R, G, B and perhaps A */
} pcx_picture;

size_t pcx_line_size(const pcx_picture *picture);

/* Each row's planes in turn, before any run-length coding. */
buffer pcx_lines(const pcx_picture *picture);

/* The header and the pixels. */
buffer pcx_encode(pcx_picture picture);

void pcx_put_trailer(buffer *out, const uint8_t colors[768]);

#endif
