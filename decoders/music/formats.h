#ifndef DECODERS_MUSIC_FORMATS_H
#define DECODERS_MUSIC_FORMATS_H

#include <retrodec/plugin.h>

extern const rd_format music_cmf_format, music_midi_format, music_psm_format;

extern const rd_carver music_cmf_carver, music_midi_carver, music_psm_carver;

#endif
