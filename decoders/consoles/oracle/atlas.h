/* Rooms stitched into maps, with their pictures and the sheets that they use. */
#ifndef DECODERS_ORACLE_ATLAS_H
#define DECODERS_ORACLE_ATLAS_H

#include "oracle/lookup.h"

enum { ORACLE_FLOOR_SIDE = 8, ORACLE_FLOOR_ROOMS = ORACLE_FLOOR_SIDE * ORACLE_FLOOR_SIDE };

/* The most that an atlas takes from the arena. */
#define ORACLE_ATLAS_MEMORY (6 * RD_MIB)

/* Remembers the tilesets that have been loaded, so that each sheet is written once. */
typedef struct oracle_atlas oracle_atlas;

/* NULL if the job is halted. */
oracle_atlas *oracle_open_atlas(const oracle_cartridge *rom);

/* Writes maps/groupG, once for each season if the group has seasons. */
void oracle_save_group(oracle_atlas *atlas, unsigned group);

/* Writes a map of these rooms of a group, given by rows, in which room 0 is no room. */
void oracle_save_floor(oracle_atlas *atlas, unsigned group, const uint8_t rooms[ORACLE_FLOOR_ROOMS],
                       const char *stem);

#endif
