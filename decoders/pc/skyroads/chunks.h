/* The CMAP and PICT chunks of which pictures and the animation are made. They look like IFF, but
 * have no sizes: a chunk's end is found by reading it. */
#ifndef DECODERS_SKYROADS_CHUNKS_H
#define DECODERS_SKYROADS_CHUNKS_H

#include "skyroads/lzs.h"

enum {
    SKYROADS_TAG_SIZE = 4,
    SKYROADS_COLOR_SIZE = 5, /* three VGA levels, and later two bytes for EGA */
    SKYROADS_SCREEN_WIDTH = 320,
    SKYROADS_SCREEN_HEIGHT = 200,
};

typedef struct skyroads_colors {
    rd_palette palette; /* 256 entries */
    unsigned count;     /* those that the file gave; the others are black */
} skyroads_colors;

typedef struct skyroads_area {
    uint32_t x, y, width, height;
} skyroads_area;

/* Moves over a tag, and fails the reader if another comes. */
bool skyroads_expect_tag(rd_reader *in, const char *tag);

/* Reads one or more CMAP chunks. The last counts: those before it are the start of a fade. */
bool skyroads_read_colors(rd_reader *in, skyroads_colors *colors);

bool skyroads_colors_follow(const rd_reader *in);

/* Reads a PICT chunk up to its pixels, which are one LZS block. */
bool skyroads_read_area(rd_reader *in, skyroads_area *area);

#endif
