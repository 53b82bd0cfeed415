#ifndef DECODERS_ORACLE_FORMATS_H
#define DECODERS_ORACLE_FORMATS_H

#include <retrodec/plugin.h>

extern const rd_format oracle_room_format;
extern const rd_format oracle_rom_format;

#endif
