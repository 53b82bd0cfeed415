/* The changes from one frame to the next, as runs of skipped, repeated and literal bytes. Deluxe
 * Paint's animations and Westwood's "format 40" have the same codes. */
#ifndef DECODERS_SHARED_RUN_DELTA_H
#define DECODERS_SHARED_RUN_DELTA_H

#include <retrodec/plugin.h>

/* What a run's bytes do to those of the canvas. */
typedef enum run_delta_effect { RUN_DELTA_REPLACE, RUN_DELTA_XOR } run_delta_effect;

/* Applies the runs up to their end mark. Bad data fails the reader. */
void run_delta_apply(rd_reader *in, run_delta_effect effect, uint8_t *canvas, size_t size);

#endif
