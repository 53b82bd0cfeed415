/* Songs for the host's players. A tune has a letter for each quarter of a second, in semitones
 * above `a` and at most an octave; a dot holds the note. */
#ifndef TESTS_ENCODERS_MUSIC_PLAYED_H
#define TESTS_ENCODERS_MUSIC_PLAYED_H

#include "support/put.h"

enum { MOD_TAG_AT = 1080 };

/* ProTracker's, of one pattern and two voices of 32 letters. */
buffer music_make_mod(const char *title, const char *melody, const char *bass);
/* With its size in front, at 560 ticks a second. */
buffer music_make_imf(const char *tune);
/* For the Master System's SN76489. */
buffer music_make_vgm(const char *tune);

#endif
