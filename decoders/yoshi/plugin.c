#include "yoshi/formats.h"

RD_PLUGIN(.name = "yoshi",
          RD_FORMATS(&yoshi_level_format, &yoshi_rom_format, &yoshi_sprites_format));
