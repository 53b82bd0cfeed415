/* What Pharaoh's Tomb's files share: they are Turbo Pascal records, with scores as reals. */
#ifndef DECODERS_PTOMB_RECORD_H
#define DECODERS_PTOMB_RECORD_H

#include <retrodec/plugin.h>

enum { PTOMB_SCORE_SIZE = 6 };

/* Fails the reader unless it has this size, apart from padding. */
bool ptomb_check_size(const rd_reader *in, unsigned size);

/* The whole part of a real. One that is negative or beyond 40 bits fails the reader. */
int64_t ptomb_read_score(rd_reader *in);

#endif
