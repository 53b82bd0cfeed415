#ifndef DECODERS_ORACLE_CHESTS_H
#define DECODERS_ORACLE_CHESTS_H

#include "oracle/cartridge.h"

/* Writes chests.json, unless none of its lists is undamaged. */
void oracle_save_chests(const oracle_cartridge *rom);

#endif
