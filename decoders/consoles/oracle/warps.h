#ifndef DECODERS_ORACLE_WARPS_H
#define DECODERS_ORACLE_WARPS_H

#include "oracle/cartridge.h"

/* Writes warps.json, unless none of its lists is undamaged. */
void oracle_save_warps(const oracle_cartridge *rom);

#endif
