#ifndef DECODERS_VOC_FORMATS_H
#define DECODERS_VOC_FORMATS_H

#include <retrodec/plugin.h>

extern const rd_format voc_format;

extern const rd_carver voc_carver;
extern const rd_carver voc_wav_carver;

#endif
