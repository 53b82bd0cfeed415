/* AdLib Tracker II's modules are packed, and the player may unpack a damaged one for ever. */
#ifndef DECODERS_MUSIC_A2M_H
#define DECODERS_MUSIC_A2M_H

#include <retrodec/plugin.h>

/* Fails the reader unless the module is whole and matches its CRC. */
bool music_check_a2m(rd_reader in);

#endif
