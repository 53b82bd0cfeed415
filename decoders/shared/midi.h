/* The messages and numbers of MIDI. */
#ifndef DECODERS_SHARED_MIDI_H
#define DECODERS_SHARED_MIDI_H

#include <retrodec/plugin.h>

enum {
    MIDI_IS_STATUS = 0x80,
    MIDI_NOTE_OFF = 0x80, /* the low nibble of a status below MIDI_SYSEX is the channel */
    MIDI_NOTE_ON = 0x90,
    MIDI_CONTROLLER = 0xB0,
    MIDI_PROGRAM = 0xC0,
    MIDI_PRESSURE = 0xD0,
    MIDI_BEND = 0xE0,
    MIDI_SYSEX = 0xF0,
    MIDI_ESCAPE = 0xF7,
    MIDI_META = 0xFF
};

enum { META_TEXT = 0x01, META_TRACK_NAME = 0x03, META_END = 0x2F, META_TEMPO = 0x51 };

enum {
    MIDI_CHANNELS = 16,
    MIDI_DATA_MAX = 0x7F,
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

static inline unsigned midi_command(uint8_t status) {
    return status & 0xF0u;
}

static inline size_t midi_data_size(uint8_t channel_status) {
    unsigned command = midi_command(channel_status);
    return command == MIDI_PROGRAM || command == MIDI_PRESSURE ? 1 : 2;
}

uint32_t midi_read_quantity(rd_reader *in);

/* Fails the reader for what is no status, or none that a file may hold. Always false. */
bool midi_fail_status(const rd_reader *in, uint8_t status);

typedef struct midi_tally {
    uint64_t ticks, notes;
    unsigned channels; /* a bit for each that has a note */
} midi_tally;

/* Counts a message if it starts a note. */
static inline void midi_count_note(midi_tally *tally, uint8_t status, uint8_t velocity) {
    unsigned is_note = (midi_command(status) == MIDI_NOTE_ON) & (velocity > 0);
    tally->notes += is_note;
    tally->channels |= is_note << status % MIDI_CHANNELS;
}

/* Puts `notes` and `channels`. */
void midi_put_notes(rd_node facts, const midi_tally *tally);

#endif
