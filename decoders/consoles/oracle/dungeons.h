#ifndef DECODERS_ORACLE_DUNGEONS_H
#define DECODERS_ORACLE_DUNGEONS_H

#include "oracle/atlas.h"

/* Adds a record for each dungeon to a list, or null for one that cannot be read. */
void oracle_describe_dungeons(const oracle_cartridge *rom, rd_node list);

/* Writes dungeons/NN-F for each floor of each. */
void oracle_save_dungeons(const oracle_cartridge *rom, oracle_atlas *atlas);

#endif
