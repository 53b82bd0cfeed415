/* IMA ADPCM: four bits a sample, in the standard's arithmetic of shifts and sums. */
#ifndef DECODERS_SHARED_CODECS_IMA_H
#define DECODERS_SHARED_CODECS_IMA_H

#include <retrodec/plugin.h>

enum { IMA_LAST_INDEX = 88 };

/* One channel. An index above IMA_LAST_INDEX counts as that. */
typedef struct ima_state {
    int16_t level;
    uint8_t index;
} ima_state;

/* Gives two samples a byte, low nibble first, `stride` samples apart: the number of channels. */
void ima_decode(ima_state *state, rd_span codes, int16_t *samples, size_t stride);

#endif
