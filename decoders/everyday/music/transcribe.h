/* Writes a bare stream of events as a Standard MIDI File. */
#ifndef DECODERS_MUSIC_TRANSCRIBE_H
#define DECODERS_MUSIC_TRANSCRIBE_H

#include "music/events.h"

/* Saves the channel messages up to the end or the first damage, which it does not report, as
 * song.mid. Ticks keep their length; ticks_per_quarter is only a wish. */
void music_transcribe(const rd_reader *events, uint16_t ticks_per_second,
                      uint16_t ticks_per_quarter);

#endif
