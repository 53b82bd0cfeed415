/* The vector form of the 8-bit ADPCM codecs, and the arithmetic that it shares with the portable.
 */
#ifndef DECODERS_VOC_ADPCM_LANES_H
#define DECODERS_VOC_ADPCM_LANES_H

#include "voc/adpcm.h"

static inline int32_t adpcm_clamp(int32_t value, int32_t low, int32_t high) {
    value = value < low ? low : value;
    return value > high ? high : value;
}

/* How far a code moves the level. */
static inline int adpcm_delta(unsigned magnitude, unsigned scale) {
    return (int)(((2 * magnitude + 1) << scale) / 2);
}

/* Needs AVX2. Takes whole blocks of 512 bytes, and gives the number of bytes that it has taken. */
size_t voc_adpcm_expand_lanes(const adpcm_scheme *scheme, adpcm_state *state, rd_span bytes,
                              uint8_t *out);

#endif
