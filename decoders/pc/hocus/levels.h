/* The levels, as maps and as pictures, and the sheets of their tiles. */
#ifndef DECODERS_HOCUS_LEVELS_H
#define DECODERS_HOCUS_LEVELS_H

#include "hocus/game.h"

/* Writes each undamaged level and adds it to the list. A damaged one is reported. */
void hocus_save_levels(rd_job *job, const hocus_game *game, rd_node list);

#endif
