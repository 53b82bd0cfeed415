#include "voc/formats.h"

RD_PLUGIN(.name = "voc", RD_FORMATS(&voc_format), RD_CARVERS(&voc_carver, &voc_wav_carver));
