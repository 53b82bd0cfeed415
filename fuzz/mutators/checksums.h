/* Repairs for a file that has just been mutated. None changes its size. */
#ifndef FUZZ_MUTATORS_CHECKSUMS_H
#define FUZZ_MUTATORS_CHECKSUMS_H

#include "base/buffer.h"

void repair_adf(buffer *file);
void repair_arj(buffer *file);
void repair_diet(buffer *file);
void repair_lemmings(buffer *file);
void repair_lha(buffer *file);

/* RAR, RAR 5, 7z and tar. */
void repair_archives(buffer *file);

#endif
