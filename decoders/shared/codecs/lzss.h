/* LZSS in whole bytes: a byte of flags for eight items, each a literal or a word that names a copy.
 * The word holds a place in the ring, and in its other bits the length. */
#ifndef DECODERS_SHARED_CODECS_LZSS_H
#define DECODERS_SHARED_CODECS_LZSS_H

#include "lz_window.h"

typedef enum lzss_word {
    LZSS_LITTLE_ENDIAN, /* the place is in the low bits */
    LZSS_BIG_ENDIAN,    /* likewise */
    LZSS_SPLIT,         /* Okumura's: the place's low byte, then its other bits above the length */
    LZSS_PLACE_ABOVE    /* little-endian, with the length in the low bits */
} lzss_word;

typedef struct lzss_style {
    bit_order flag_order;
    bool flags_copies; /* a set flag is a copy, not a literal */
    lzss_word word;
    uint8_t place_bits; /* 8 to 15: the ring has 2^place_bits bytes */
    uint8_t least_length;
    uint16_t start;     /* the place of the first byte that is written */
    bool counts_back;   /* no ring: a place is a distance, less 1 */
    lz_history history; /* what the ring holds at first, ending just before `start` */
} lzss_style;

/* Fills the window to its size, and leaves the reader behind the last item. */
void lzss_unpack(rd_reader *in, lz_window *window, const lzss_style *style);

#endif
