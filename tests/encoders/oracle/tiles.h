/* Packs the tile graphics of the Oracle games. */
#ifndef TESTS_ENCODERS_ORACLE_TILES_H
#define TESTS_ENCODERS_ORACLE_TILES_H

#include "oracle/graphics.h"
#include "support/put.h"

buffer oracle_pack_tiles(oracle_method method, const uint8_t *bytes, size_t size);

#endif
