/* The colours of Dynamix's pictures. */
#ifndef DECODERS_PC_DYNAMIX_PALETTE_H
#define DECODERS_PC_DYNAMIX_PALETTE_H

#include <retrodec/plugin.h>

/* The colours for the input, a picture with these pixels. */
void dynamix_choose_palette(rd_job *job, rd_span pixels, rd_palette *palette);

#endif
