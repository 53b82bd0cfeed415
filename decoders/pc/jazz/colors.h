/* Sprites, the panel and its font have no palette of their own: they take the user's, or
 * borrow a tile set's. Without either these give greys, and tell the user which file would have
 * helped. */
#ifndef DECODERS_JAZZ_COLORS_H
#define DECODERS_JAZZ_COLORS_H

#include <retrodec/plugin.h>

/* The most arena that finding a palette takes, and gives back. */
#define JAZZ_COLORS_MEMORY (64 * RD_KIB)

/* The colours of the world that the input's extension names, or of the game's first world. */
void jazz_find_level_palette(rd_job *job, rd_palette *palette);

void jazz_find_bonus_palette(rd_job *job, rd_palette *palette);

#endif
