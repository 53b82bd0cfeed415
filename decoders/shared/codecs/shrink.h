/* ZIP's method 1: LZW whose dictionary is cleared only of its leaves. Source: PKWARE's APPNOTE,
 * section 5.1, and Hans Wennborg's "Shrink, Reduce, and Implode". */
#ifndef DECODERS_SHARED_CODECS_SHRINK_H
#define DECODERS_SHARED_CODECS_SHRINK_H

#include "lz_window.h"

enum { SHRINK_NARROWEST = 9, SHRINK_WIDEST = 13, SHRINK_CODES = 1 << SHRINK_WIDEST };

/* The control code, and the orders that may follow it. */
enum { SHRINK_CONTROL = 256, SHRINK_WIDEN = 1, SHRINK_FREE_LEAVES = 2 };

/* Fills the window, whose size must be known since the stream has no end code. Leaves the reader
 * behind the stream, or failed. */
void shrink_unpack(rd_reader *in, lz_window *window);

#endif
