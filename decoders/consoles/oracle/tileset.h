/* A tileset as the console holds it once a room has been entered. */
#ifndef DECODERS_ORACLE_TILESET_H
#define DECODERS_ORACLE_TILESET_H

#include "oracle/graphics.h"
#include "oracle/lookup.h"

enum {
    ORACLE_METATILES = 256,
    ORACLE_METATILE_PIXELS = ORACLE_METATILE_SIDE * ORACLE_METATILE_SIDE,
    ORACLE_TILE_MEMORY = 0x1800,
    ORACLE_PALETTES = 8,
    ORACLE_PALETTE_COLORS = 4,
    ORACLE_COLORS = ORACLE_PALETTES * ORACLE_PALETTE_COLORS
};

/* Its quarters run top left, top right, bottom left, bottom right. */
typedef struct oracle_metatile {
    uint8_t tiles[4];
    uint8_t attributes[4];
} oracle_metatile;

/* An attribute's bits. */
enum {
    ORACLE_PALETTE_BITS = 0x07,
    ORACLE_IN_TILESET_MEMORY = 0x08, /* else in the bank of the status bar and the sprites */
    ORACLE_MIRROR_X = 0x20,
    ORACLE_MIRROR_Y = 0x40
};

typedef struct oracle_tileset {
    uint8_t tile_memory[ORACLE_TILE_MEMORY];
    oracle_metatile metatiles[ORACLE_METATILES];
    rd_color colors[ORACLE_COLORS];
} oracle_tileset;

/* Reports what it cannot read as damage. */
bool oracle_load_tileset(const oracle_cartridge *rom, const oracle_recipe *recipe,
                         oracle_tileset *tileset);

#endif
