/* Reads back a PNG or an APNG, and fails unless it is well-formed. */
#ifndef FUZZ_TARGETS_PNG_READER_H
#define FUZZ_TARGETS_PNG_READER_H

#include "base/buffer.h"

/* The rows of all its frames, each behind the byte of its filter. */
buffer png_unpack_rows(const buffer *png);

#endif
