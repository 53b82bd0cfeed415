/* The stream of timed messages that is a track of a MIDI file, and the whole song of a CMF. */
#ifndef DECODERS_MUSIC_EVENTS_H
#define DECODERS_MUSIC_EVENTS_H

#include <retrodec/plugin.h>

enum {
    MIDI_NOTE_ON = 0x90, /* the low nibble of a status below MIDI_SYSEX is the channel */
    MIDI_CONTROLLER = 0xB0,
    MIDI_PROGRAM = 0xC0,
    MIDI_PRESSURE = 0xD0,
    MIDI_SYSEX = 0xF0,
    MIDI_ESCAPE = 0xF7,
    MIDI_META = 0xFF
};

enum { META_TEXT = 0x01, META_TRACK_NAME = 0x03, META_END = 0x2F, META_TEMPO = 0x51 };

enum {
    MIDI_CHANNELS = 16,
    MIDI_HEADER_SIZE = 6,
    TEMPO_SIZE = 3, /* microseconds in a quarter note */
    /* Delays and lengths are quantities: 7 bits a byte, the highest first. */
    QUANTITY_BITS = 7,
    QUANTITY_GOES_ON = 0x80,
    QUANTITY_SIZE_MAX = 4,
    QUANTITY_MAX = (1 << QUANTITY_SIZE_MAX * QUANTITY_BITS) - 1,
    /* Years of music, and yet its product with any tempo fits an int64_t. */
    TICK_BITS = 39
};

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

static inline unsigned music_command(uint8_t status) {
    return status & 0xF0u;
}

static inline size_t music_data_size(uint8_t channel_status) {
    unsigned command = music_command(channel_status);
    return command == MIDI_PROGRAM || command == MIDI_PRESSURE ? 1 : 2;
}

static inline bool music_is_meta(const music_event *event, uint8_t type) {
    return event->status == MIDI_META && event->data[0] == type;
}

/* What both formats report of their events. */
typedef struct music_tally {
    uint64_t ticks, notes;
    unsigned channels; /* a bit for each that has a note */
} music_tally;

static inline void music_count(music_tally *tally, const music_event *event) {
    unsigned is_note = (music_command(event->status) == MIDI_NOTE_ON) & (event->data[1] > 0);
    tally->ticks = rd_max(tally->ticks, event->tick);
    tally->notes += is_note;
    tally->channels |= is_note << event->status % MIDI_CHANNELS;
}

void music_put_tally(rd_node info, const music_tally *tally, uint64_t duration_ms);

#endif
