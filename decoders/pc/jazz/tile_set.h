/* The two kinds of tile set, as their own formats and the maps that use them read them. */
#ifndef DECODERS_JAZZ_TILE_SET_H
#define DECODERS_JAZZ_TILE_SET_H

#include <retrodec/plugin.h>

#include "jazz/screen.h"
#include "shared/grid.h"

enum {
    JAZZ_TILE_SIDE = 32,
    JAZZ_TILE_BYTES = JAZZ_TILE_SIDE * JAZZ_TILE_SIDE,
    JAZZ_TILE_KEY = 127,
    JAZZ_SHEET_COLUMNS = 10,
    JAZZ_BANKS = 4,
    JAZZ_BANK_TILES = 60,
    JAZZ_TILE_PALETTES = 3 /* of the tiles, then two of the sky */
};

#define JAZZ_SHEET_NAME "tiles.png"

/* BLOCKS.nnn. After damage the counts say how much was undamaged. */
typedef struct jazz_tile_set {
    uint32_t palette_count;
    rd_palette palettes[JAZZ_TILE_PALETTES];
    rd_palette keyed;
    tile_sheet sheet;
    uint8_t pixels[JAZZ_BANKS * JAZZ_BANK_TILES * JAZZ_TILE_BYTES];
} jazz_tile_set;

/* Reads a tile set into the arena. NULL only if the job is halted. */
const jazz_tile_set *jazz_read_tile_set(rd_reader *in);

enum { JAZZ_HORIZON_STRIDE = 832, JAZZ_HORIZON_BYTES = JAZZ_HORIZON_STRIDE * 32 };

/* BONUSY.000 and its kin. After damage the sheet has no tiles. */
typedef struct jazz_bonus_set {
    bool has_palette;
    rd_palette palette;
    tile_sheet sheet;
    uint8_t horizon[JAZZ_HORIZON_BYTES];
    uint8_t pixels[JAZZ_SCREEN_BYTES]; /* one bank, saved as if it were a screen */
} jazz_bonus_set;

/* Reads a bonus stage's tile set into the arena. NULL only if the job is halted. */
const jazz_bonus_set *jazz_read_bonus_set(rd_reader *in);

#endif
