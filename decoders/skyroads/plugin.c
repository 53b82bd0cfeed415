#include "skyroads/formats.h"

RD_PLUGIN(.name = "skyroads",
          RD_FORMATS(&skyroads_anim_format, &skyroads_image_format, &skyroads_muzax_format,
                     &skyroads_roads_format, &skyroads_sound_format, &skyroads_trekdat_format));
