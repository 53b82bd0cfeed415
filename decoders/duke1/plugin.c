#include "duke1/formats.h"

RD_PLUGIN(.name = "duke1",
          RD_FORMATS(&duke1_map_format, &duke1_screen_format, &duke1_tiles_format));
