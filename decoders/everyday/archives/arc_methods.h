/* The packing methods of ARC and of its successor PAK. Each fills the window to its size. */
#ifndef DECODERS_ARCHIVES_ARC_METHODS_H
#define DECODERS_ARCHIVES_ARC_METHODS_H

#include "checked_stream.h"
#include "shared/codecs/lzw.h"

enum { ARC_OLD_STORED = 1, ARC_LAST_METHOD = 11, ARC_WIDEST = 13 };
enum { ARC_MEMORY = 2 * LZ_MEMORY + LZW_MEMORY(ARC_WIDEST) };

/* The codec of a method up to ARC_LAST_METHOD, or NULL. */
checked_codec *archives_arc_codec(unsigned method);

/* The LZW of PAK's method 10, up to its end code. Its output still has its runs packed. */
void archives_uncrush(rd_reader *in, lz_window *window);

#endif
