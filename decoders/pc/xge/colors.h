/* The palette in which XGE's pixels are shown when no file gives one. */
#ifndef DECODERS_XGE_COLORS_H
#define DECODERS_XGE_COLORS_H

#include <retrodec/plugin.h>

/* Assumed: the 20 static colours of Windows lie where Windows has them, around these entries. */
enum { XGE_FIRST_FREE_COLOR = 10, XGE_LAST_FREE_COLOR = 245 };

/* The static colours, with greys between them. */
void xge_default_palette(rd_palette *palette);

#endif
