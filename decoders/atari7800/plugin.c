#include "atari7800/formats.h"

RD_PLUGIN(.name = "atari7800", RD_FORMATS(&atari7800_maria_format, &atari7800_a78_format));
