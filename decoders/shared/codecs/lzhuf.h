/* Yoshizaki's LZHUF, LHarc's -lh1-: literals and lengths in one adaptive Huffman code, and
 * distances of up to 4096 in a fixed one. Before the start lie spaces. */
#ifndef DECODERS_SHARED_CODECS_LZHUF_H
#define DECODERS_SHARED_CODECS_LZHUF_H

#include "lz_window.h"

enum {
    LZHUF_SYMBOLS = 314 /* the usual number, and the most: 256 literals, and lengths 3 to 60 */
};

typedef struct lzhuf_style {
    uint16_t symbols;   /* 257 to LZHUF_SYMBOLS */
    uint8_t zero_bytes; /* so many may be taken from behind the input's end */
} lzhuf_style;

/* Fills the window to its size. */
void lzhuf_unpack(rd_reader *in, lz_window *window, lzhuf_style style);

#endif
