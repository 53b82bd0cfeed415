/* Builds Jazz Jackrabbit's levels and bonus stages from their unpacked parts. */
#ifndef TESTS_ENCODERS_JAZZ_MAPS_H
#define TESTS_ENCODERS_JAZZ_MAPS_H

#include "support/put.h"

typedef struct level_plan {
    uint8_t grid[256][64][2];
    uint8_t masks[256][8];
    uint8_t paths[16][512];
    uint8_t events[127][32];
    uint8_t event_names[127][16];
    uint8_t animations[128][64];
    uint8_t animation_names[128][16];
    uint8_t settings[598];
    uint8_t player_animations[352];
    uint8_t background[25];
    uint8_t number, world;
    const char *tile_set;
} level_plan;

/* The art's level, with a little in every table. It is level 1 of world 0. */
void jazz_plan_level(level_plan *plan);
buffer jazz_encode_level(const level_plan *plan);

typedef struct stage_plan {
    const char *tile_set;
    uint8_t animations[32][64];
    uint8_t animation_names[32][16];
    uint8_t tiles[256][256];
    uint8_t events[16][16];
    uint8_t cell_events[256][256];
} stage_plan;

/* Roads and ponds, on the tiles of BONUSY.000. */
void jazz_plan_stage(stage_plan *plan);
buffer jazz_encode_stage(const stage_plan *plan);

/* A length byte and the characters, in a field that is already there. */
void jazz_set_string(uint8_t *field, const char *text);

#endif
