#include "music/formats.h"

RD_PLUGIN(.name = "music", RD_FORMATS(&music_cmf_format, &music_midi_format, &music_psm_format),
          RD_CARVERS(&music_cmf_carver, &music_midi_carver, &music_psm_carver));
