/* RLEW, the runs of 16-bit words in id's levels: a tag, a count and a value are a run, and any
 * other word is itself. */
#ifndef DECODERS_KEEN_RLEW_H
#define DECODERS_KEEN_RLEW_H

#include <retrodec/plugin.h>

/* Fills all the words, or fails the reader. A run that passes their end is damage. */
bool keen_read_rlew(rd_reader *in, uint16_t tag, uint16_t *words, size_t count);

#endif
