/* KWAJ's method 3: copies and runs of literals, in five Huffman codes. */
#ifndef DECODERS_ARCHIVES_KWAJ_HUFFMAN_H
#define DECODERS_ARCHIVES_KWAJ_HUFFMAN_H

#include "shared/codecs/lz_window.h"

/* Fills the window to its size. If it has none, the data ends where the bits do. */
void archives_unpack_kwaj_huffman(rd_reader *in, lz_window *window);

#endif
