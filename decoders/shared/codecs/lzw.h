/* LZW with codes of growing width. A full dictionary stays in use until it is cleared. */
#ifndef DECODERS_SHARED_CODECS_LZW_H
#define DECODERS_SHARED_CODECS_LZW_H

#include "lz_window.h"

enum { LZW_WIDEST = 16 };

/* What lzw_unpack allocates, and frees again, for codes of up to this width. */
#define LZW_MEMORY(most_width) (17 * (1 << (most_width)) + 1024)

/* The codes that stand for no string. */
typedef enum lzw_controls {
    LZW_NO_CONTROLS,
    LZW_CLEAR,         /* the first behind the literals clears, as in compress */
    LZW_CLEAR_AND_END, /* and the second ends, as in GIF */
    LZW_END_AND_CLEAR, /* the other way round */
    LZW_TWO_RESERVED,  /* those two are never used */
    LZW_AT_TOP         /* the highest of the present width ends, and the one below clears */
} lzw_controls;

typedef struct lzw_style {
    bit_order order;
    uint8_t literal_width; /* from 1; codes start one bit wider. A literal above 255 is an error */
    uint8_t most_width;    /* above that, and up to LZW_WIDEST */
    uint8_t early;         /* codes widen once the next free one is 2^width less this */
    lzw_controls controls;
    bool keeps_width; /* clearing does not narrow the codes */
    bool has_groups;  /* clearing and widening skip the rest of a group of eight codes */
} lzw_style;

/* Unpacks up to the end code. If the style has none, or the window may be cut, a full window ends
 * the stream too; and with neither an end code nor an exact size, the end of the input does. */
void lzw_unpack(rd_reader *in, lz_window *window, const lzw_style *style);

#endif
