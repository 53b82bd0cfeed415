/* What an Oracle cartridge of ours is to show, before any packing. */
#ifndef TESTS_ENCODERS_ORACLE_WORLD_H
#define TESTS_ENCODERS_ORACLE_WORLD_H

#include "oracle/tileset.h"
#include "support/rng.h"

enum { WORLD_TILES = 256, WORLD_HALLS = 4 };

/* All of its tilesets have the same tiles and metatiles. */
typedef struct oracle_world {
    uint8_t tiles[WORLD_TILES][ORACLE_TILE_BYTES];
    oracle_metatile metatiles[ORACLE_METATILES];
    uint16_t colors[ORACLE_SEASON_COUNT][ORACLE_COLORS]; /* palette 0 is spring's in all seasons */
    uint8_t fields[ORACLE_GROUP_ROOMS][ORACLE_SMALL_BYTES];
    uint8_t halls[WORLD_HALLS][ORACLE_LARGE_BYTES]; /* large room n is hall n % WORLD_HALLS */
} oracle_world;

/* Our own art: an island, and halls beneath it. */
void oracle_draw_world(oracle_world *world);

void oracle_random_world(oracle_world *world, rng *random);

/* A pixel of a metatile, worked out the plain way. */
uint8_t oracle_reference_pixel(const oracle_world *world, unsigned metatile, unsigned x,
                               unsigned y);

#endif
