#include "hocus/formats.h"

RD_PLUGIN(.name = "hocus", RD_FORMATS(&hocus_dat_format));
