/* Samples that are stored as the difference from the one before. */
#ifndef DECODERS_MUSIC_DELTAS_H
#define DECODERS_MUSIC_DELTAS_H

#include <retrodec/plugin.h>

/* Writes the running sums, modulo 256, that start from `level`. Gives the last. */
uint8_t music_sum_deltas(uint32_t cpu, uint8_t level, rd_span deltas, uint8_t *out);

#endif
