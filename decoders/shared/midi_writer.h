/* Writes a score with a fixed clock as a Standard MIDI File.
 *
 * A format gives a reader for each track, and a function that turns one into calls of midi_reach
 * and midi_put_*. A MIDI track begins with its size, so that function runs more than once. It must
 * do the same each time, and stop at damage by failing its reader: what it has put is kept. */
#ifndef DECODERS_SHARED_MIDI_WRITER_H
#define DECODERS_SHARED_MIDI_WRITER_H

#include "shared/midi.h"

/* The arena that midi_render needs, which is the size of the largest file that it plays. */
enum { MIDI_RENDER_MEMORY = 8 << 20 };

typedef struct midi_writer midi_writer;

typedef struct midi_message {
    uint8_t status; /* below MIDI_SYSEX */
    uint8_t data[2];
} midi_message;

typedef struct midi_score {
    const rd_reader *tracks;
    uint16_t track_count; /* not 0 */
    void (*transcribe)(midi_writer *out, rd_reader *track);
    uint16_t ticks_per_second;  /* not 0 */
    uint16_t ticks_per_quarter; /* optional, and only a wish: ticks keep their length */
} midi_score;

/* ---- For a format's `transcribe` ------------------------------------------------------------ */

/* Sets the time, never back, of what is put next and of the track's end. */
void midi_reach(midi_writer *out, uint64_t tick);

void midi_put_message(midi_writer *out, midi_message message);

/* A note-on whose note-off follows by itself: before the other events of its tick, and if need be
 * after the track's last. */
void midi_put_note(midi_writer *out, midi_message note_on, uint32_t length);

/* MIDI_SYSEX or MIDI_ESCAPE, with a body of at most QUANTITY_MAX bytes. */
void midi_put_exclusive(midi_writer *out, uint8_t status, rd_reader body);

/* ---- For its `decode` ----------------------------------------------------------------------- */

typedef struct midi_survey {
    midi_tally tally;
    uint64_t events; /* that were put */
    uint64_t end;    /* the furthest offset in the file that was read */
    bool is_damaged;
} midi_survey;

/* Goes through the score, and records its damage, as no other call does. */
midi_survey midi_examine(const midi_score *score);

void midi_save(const midi_score *score, const char *name);

/* Plays it if music is wanted: see shared/song.h. */
void midi_render(const midi_score *score, const char *name);

#endif
