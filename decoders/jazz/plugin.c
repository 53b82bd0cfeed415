#include "jazz/formats.h"

RD_PLUGIN(.name = "jazz", RD_FORMATS(&jazz_rle_format, &jazz_tiles_format));
