#ifndef DECODERS_YOSHI_FORMATS_H
#define DECODERS_YOSHI_FORMATS_H

#include <retrodec/plugin.h>

extern const rd_format yoshi_level_format;
extern const rd_format yoshi_rom_format;
extern const rd_format yoshi_sprites_format;

#endif
