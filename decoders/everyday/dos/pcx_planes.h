/* From the lines of a PCX row, one for each plane, to its pixels. */
#ifndef DECODERS_DOS_PCX_PLANES_H
#define DECODERS_DOS_PCX_PLANES_H

#include "shared/pcx_header.h"
#include "shared/rows.h"

/* Gives the row's pixels: in `pixels`, or where they are if they need no change. */
const uint8_t *dos_pcx_merge_row(uint8_t *pixels, const uint8_t *lines, const pcx_header *header,
                                 uint32_t cpu);

#endif
