/* Packs a world into a cartridge image, in a way that needs every step of the games' loaders.
 *
 * Groups 0 to 3 are the fields and groups 4 to 7 the halls. There is one dungeon, of two floors. */
#ifndef TESTS_ENCODERS_ORACLE_CARTRIDGE_H
#define TESTS_ENCODERS_ORACLE_CARTRIDGE_H

#include "encoders/oracle/image.h"
#include "encoders/oracle/world.h"

enum {
    FIELD_TILESET = 0, /* seasonal in Seasons */
    HALL_TILESET = 2,
    SMALL_ROOM_AMONG_HALLS = 0xD7,
    DUNGEON_ENTRANCE = 0x04 /* the room at column 3 of the bottom row of floor 0 */
};

oracle_image oracle_build(const oracle_world *world, oracle_plan plan);

/* The same, of our own art. */
oracle_image oracle_build_island(oracle_plan plan);

#endif
