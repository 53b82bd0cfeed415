/* ZIP's method 6, which is not DCL's implode. Source: PKWARE's APPNOTE, section 5.3. */
#ifndef DECODERS_SHARED_CODECS_IMPLODE_H
#define DECODERS_SHARED_CODECS_IMPLODE_H

#include "lz_window.h"

/* Bits of a ZIP entry's flags. */
enum { IMPLODE_8K_WINDOW = 2, IMPLODE_LITERAL_TREE = 4 };

/* Fills the window, whose size must be known since the stream has no end code. Other flags are
 * ignored. Leaves the reader behind the stream, or failed. */
void implode_unpack(rd_reader *in, lz_window *window, unsigned flags);

#endif
