#include "oracle/formats.h"

RD_PLUGIN(.name = "oracle", RD_FORMATS(&oracle_room_format, &oracle_rom_format));
