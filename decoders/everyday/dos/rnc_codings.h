/* The ways in which the bytes after an RNC header are coded. */
#ifndef DECODERS_DOS_RNC_CODINGS_H
#define DECODERS_DOS_RNC_CODINGS_H

#include "dos/rnc_buffers.h"

enum { RNC_FLAG_BITS = 2 /* open a stream of the new format: locked, then encrypted */ };

/* These unpack a stream of the new format into the open artifact, or fail the buffers' reader. */
void dos_rnc_unpack_method1(rnc_buffers *buffers);
void dos_rnc_unpack_method2(rnc_buffers *buffers);

/* Whether these bytes are a stream of the old format that gives exactly `size` bytes. With NULL for
 * `out` it only checks, in a time that depends on the packed size alone. */
bool dos_rnc_unpack_old(rd_span packed, unsigned method, uint8_t *out, size_t size);

#endif
