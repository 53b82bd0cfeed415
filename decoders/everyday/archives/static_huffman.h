/* Okumura's coding of ar002, which LHA took as lh4 to lh7, ARJ as methods 1 to 3 and ZOO as method
 * 2: blocks of literals and copies, each block with Huffman codes of its own. */
#ifndef DECODERS_ARCHIVES_STATIC_HUFFMAN_H
#define DECODERS_ARCHIVES_STATIC_HUFFMAN_H

#include "shared/codecs/lz_window.h"

/* The stream shows its window only in the width of the field that counts the codes of distances. */
typedef enum static_huffman_reach {
    STATIC_HUFFMAN_NEAR = 4, /* lh4, lh5 and ZOO */
    STATIC_HUFFMAN_FAR = 5   /* up to 64 KiB: lh6, lh7 and ARJ */
} static_huffman_reach;

/* Fills the window to its size. */
void archives_unpack_static_huffman(rd_reader *in, lz_window *window, static_huffman_reach reach);

#endif
