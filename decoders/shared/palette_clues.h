/* What tells 256 triples of VGA levels from other low bytes. */
#ifndef DECODERS_SHARED_PALETTE_CLUES_H
#define DECODERS_SHARED_PALETTE_CLUES_H

#include "shared/palette.h"

/* Whether at least 16 of them differ. */
bool palette_has_many_colors(const uint8_t *levels);

/* Whether some level is near the highest. */
bool palette_gets_bright(const uint8_t *levels);

/* Whether they are smoother as triples than in any other grouping. */
bool palette_comes_in_threes(const uint8_t *levels);

#endif
