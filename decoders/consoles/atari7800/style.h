/* How graphics bytes are to look: what a display list and the colour registers would say. */
#ifndef DECODERS_ATARI7800_STYLE_H
#define DECODERS_ATARI7800_STYLE_H

#include "atari7800/pixels.h"

/* The background, then colours 1 to 3 of each of the eight palettes. */
enum { MARIA_REGISTERS = 25 };

/* A ROM's own colours are only known once it runs. These are three shades of eight hues. */
#define MARIA_DEFAULT_COLORS "00060a0f34393e94999ec4c9ce14191e54595eb4b9be74797e"

typedef enum maria_transparency {
    MARIA_BY_INDEX,
    MARIA_AS_HARDWARE,
    MARIA_KANGAROO
} maria_transparency;

typedef struct maria_settings {
    maria_mode mode;
    unsigned palette;
    maria_transparency transparency;
    bool is_pal;
    const char *colors; /* the registers in hexadecimal */
} maria_settings;

typedef struct maria_style {
    maria_unpacker unpacker;
    rd_palette palette;
    rd_aspect aspect;
    uint8_t blank; /* the pixel of places that hold no item */
} maria_style;

/* False if the colours are not two digits for each register. */
bool atari7800_make_style(maria_style *style, const maria_settings *settings, uint32_t cpu);

#endif
