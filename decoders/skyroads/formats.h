#ifndef DECODERS_SKYROADS_FORMATS_H
#define DECODERS_SKYROADS_FORMATS_H

#include <retrodec/plugin.h>

extern const rd_format skyroads_anim_format;
extern const rd_format skyroads_image_format;
extern const rd_format skyroads_muzax_format;
extern const rd_format skyroads_roads_format;
extern const rd_format skyroads_sound_format;
extern const rd_format skyroads_trekdat_format;

#endif
