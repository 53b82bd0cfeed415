/* What the scores of DOS sound drivers share: MIDI's messages, between delays of their own. */
#ifndef DECODERS_MUSIC_SCORE_H
#define DECODERS_MUSIC_SCORE_H

#include "shared/midi_writer.h"

/* The arena of a format that calls midi_render. */
enum { SCORE_MEMORY = MIDI_RENDER_MEMORY + 4096, SCORE_TRACKS_MAX = 256 };

typedef struct score_track {
    midi_writer *out;
    rd_reader *in;
    uint64_t tick; /* the format adds its delays */
    uint8_t running_status;
    bool notes_have_lengths;
} score_track;

/* The next byte, which stays the next; 0 at the end. */
static inline uint8_t music_peek(const rd_reader *in) {
    return *rd_window(in, 1).data;
}

/* Copies the next event, unless it is only the driver's business. False after the end event, and at
 * damage. */
bool music_copy_event(score_track *track);

/* A score with no tracks yet. Fails the reader if a header's figures are out of range. */
midi_score music_begin_score(const rd_reader *in, uint32_t track_count, uint32_t ticks_per_second);

/* Writes song.mid, song.ogg and info.json, unless damage has left no event. Gives the offset in the
 * file at which the last event ends. */
uint64_t music_save_score(const midi_score *score);

/* For carving: the offset in the file at which the last event ends; 0 if there is damage or no
 * note. */
uint64_t music_score_end(const midi_score *score);

#endif
