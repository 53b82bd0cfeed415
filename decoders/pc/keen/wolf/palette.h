/* The palette of Wolfenstein's engine, which only the program holds. */
#ifndef DECODERS_KEEN_WOLF_PALETTE_H
#define DECODERS_KEEN_WOLF_PALETTE_H

#include "shared/palette.h"

/* No real wall or sprite draws this index. */
enum { WOLF_CLEAR = 255 };

/* For formats with keen_palette_options. Gives the source: "file", "exe" or "grey". A bad option
 * fails the input. */
const char *wolf_choose_palette(rd_job *job, rd_palette *palette);

#endif
