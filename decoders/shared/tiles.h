/* The tiles of 8 by 8 pixels that consoles draw with, and sheets that show them. */
#ifndef DECODERS_SHARED_TILES_H
#define DECODERS_SHARED_TILES_H

#include <retrodec/plugin.h>

enum { TILES_SIDE = 8, TILES_PIXELS = TILES_SIDE * TILES_SIDE, TILES_SHEET_COLUMNS = 16 };

/* Where a tile keeps row y of plane p, whose leftmost pixel is bit 7. */
typedef enum tiles_layout {
    TILES_1BPP,      /* y */
    TILES_NES,       /* 8p + y */
    TILES_GB,        /* 2y + p */
    TILES_SNES_3BPP, /* as the Game Boy, and then as 1BPP */
    TILES_SNES,      /* twice as the Game Boy */
    TILES_SNES_8BPP, /* four times */
    TILES_SMS,       /* 4y + p */
    TILES_MEGADRIVE, /* no planes: nibbles, the high one first */
    TILES_GBA,       /* nibbles, the low one first */
    TILES_GBA_8BPP,  /* bytes */
    TILES_LAYOUT_COUNT
} tiles_layout;

/* For an option, in the same order. */
#define TILES_CHOICES "1bpp|nes|gb|snes-3bpp|snes|snes-8bpp|sms|megadrive|gba|gba-8bpp"

static inline unsigned tiles_bits(tiles_layout layout) {
    static const uint8_t bits[TILES_LAYOUT_COUNT] = {1, 2, 2, 3, 4, 8, 4, 4, 4, 8};
    return bits[layout];
}

/* The bytes of one tile. */
static inline size_t tiles_size(tiles_layout layout) {
    return (size_t)TILES_SIDE * tiles_bits(layout);
}

const char *tiles_name(tiles_layout layout);

/* Draws tiles side by side, a byte to a pixel, in 8 rows `stride` apart. `cpu` is the job's. */
void tiles_draw(uint8_t *pixels, size_t stride, const uint8_t *tiles, size_t count,
                tiles_layout layout, uint32_t cpu);

/* A grey for each index, from black to white; on the Game Boy from white to black. */
void tiles_greys(rd_palette *palette, tiles_layout layout);

/* Writes what is left of the reader, at least a byte, as a grey sheet of up to 16 tiles across. A
 * last part of a tile is filled with zeros. It needs no arena. */
void tiles_save(rd_reader in, tiles_layout layout, const char *name);

#endif
