/* From a room's number to its tileset and its layout. */
#ifndef DECODERS_ORACLE_LOOKUP_H
#define DECODERS_ORACLE_LOOKUP_H

#include "oracle/cartridge.h"
#include "oracle/layout.h"

enum { ORACLE_GROUP_ROOMS = 256, ORACLE_TILESET_COUNT = 128 };

typedef enum oracle_season {
    ORACLE_SPRING,
    ORACLE_SUMMER,
    ORACLE_AUTUMN,
    ORACLE_WINTER,
    ORACLE_SEASON_COUNT
} oracle_season;

/* What a tileset is made of in one season. Most fields are places in a table. */
typedef struct oracle_recipe {
    uint8_t number;
    bool is_seasonal;
    oracle_season season; /* spring, if it is not seasonal */
    uint8_t collisions, flags;
    uint8_t unique_graphics, main_graphics, palettes, metatiles, layout_group, animation;
} oracle_recipe;

typedef struct oracle_room {
    oracle_recipe recipe;
    oracle_layout layout;
} oracle_room;

/* Whether a group has rooms of its own, and not those of an earlier group. */
bool oracle_group_is_distinct(const oracle_cartridge *rom, unsigned group);

/* These report what they cannot read as damage. A room's id is 256 x its group + its number. */
bool oracle_find_recipe(const oracle_cartridge *rom, unsigned tileset, oracle_season season,
                        oracle_recipe *recipe);
bool oracle_find_room(const oracle_cartridge *rom, unsigned id, oracle_season season,
                      oracle_room *room);

#endif
