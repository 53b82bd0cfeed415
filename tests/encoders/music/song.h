/* Builds streams of MIDI events, and the MIDI and CMF files that hold them. */
#ifndef TESTS_ENCODERS_MUSIC_SONG_H
#define TESTS_ENCODERS_MUSIC_SONG_H

#include "music/events.h"
#include "support/put.h"

/* Events as parts of string literals. */
#define A_NOTE "\0\x90\x3C\x40"
#define THE_END "\0\xFF\x2F\0"
#define LONGEST_DELAY "\xFF\xFF\xFF\x7F"

typedef struct event_writer {
    buffer bytes;
    bool repeats_status; /* or else leaves it out where it can */
    uint8_t last_status;
} event_writer;

void music_put_message(event_writer *out, uint32_t delay, unsigned status, unsigned first,
                       unsigned second);
void music_put_meta(event_writer *out, uint32_t delay, unsigned type, const void *body,
                    size_t size);
void music_put_tempo(event_writer *out, uint32_t delay, uint32_t tempo);
/* Adds the end event. */
buffer music_end_events(event_writer *out, uint32_t delay);

/* These free the buffers that they are given. */
buffer music_begin_midi(unsigned smf_format, unsigned tracks, unsigned division);
void music_put_track(buffer *file, buffer events);
buffer music_one_track(unsigned division, buffer events);
buffer music_wrap_in_riff(buffer midi);

enum {
    CMF_VERSION_AT = 4,
    CMF_INSTRUMENTS_AT = 6,
    CMF_EVENTS_AT = 8,
    CMF_TITLE_AT = 14,
    CMF_INSTRUMENT_COUNT_AT = 36
};

typedef struct cmf_settings {
    bool is_version_1_0;
    unsigned ticks_per_quarter, ticks_per_second;
    const char *title, *composer; /* may be NULL */
} cmf_settings;

/* With two instruments: a flute and a plucked bass. */
buffer music_make_cmf(cmf_settings settings, buffer events);

#endif
