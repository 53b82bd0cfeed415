/* The stream of timed messages that is a track of a MIDI file, and the whole song of a CMF. */
#ifndef DECODERS_MUSIC_EVENTS_H
#define DECODERS_MUSIC_EVENTS_H

#include "shared/midi.h"

typedef struct music_event {
    uint64_t tick;
    uint8_t status;
    uint8_t data[2];    /* of a channel message; or the type of a meta event */
    uint32_t body_size; /* of the other events */
} music_event;

/* Starts out as `{.in = reader}`. Copy it to read the same events twice. */
typedef struct music_stream {
    rd_reader in;
    uint64_t tick; /* of the last whole event */
    uint8_t running_status;
    bool has_ended;
} music_stream;

/* False after the end event, which is given too, and at damage. */
bool music_next_event(music_stream *stream, music_event *event);

/* The body of the event that was just read. */
static inline rd_reader music_body(const music_stream *stream, const music_event *event) {
    return rd_slice(&stream->in, rd_tell(&stream->in) - event->body_size, event->body_size);
}

static inline bool music_is_meta(const music_event *event, uint8_t type) {
    return event->status == MIDI_META && event->data[0] == type;
}

static inline void music_count(midi_tally *tally, const music_event *event) {
    tally->ticks = rd_max(tally->ticks, event->tick);
    midi_count_note(tally, event->status, event->data[1]);
}

void music_put_tally(rd_node info, const midi_tally *tally, uint64_t duration_ms);

#endif
