/* Rendering a song when the user asks for music. A format that calls any of this declares
 * RD_OPTIONS(song_options), or RD_OPTIONS(song_track_options) if a file may hold several songs. */
#ifndef DECODERS_SHARED_SONG_H
#define DECODERS_SHARED_SONG_H

#include <retrodec/plugin.h>

#define SONG_NAME "song.ogg"
#define SONG_MIDI_ARTIFACTS "song.mid, info.json; " SONG_NAME ", if music is asked for"

enum { SONG_OPTION_MUSIC, SONG_OPTION_TRACK };

enum { SONG_SECONDS_MAX = 3600 };

/* For a format with options of its own, which lists this one first. */
#define SONG_MUSIC_OPTION \
    { \
        .name = "music", .description = "render at most this many seconds of each song", \
        .type = RD_NUMBER, .max = SONG_SECONDS_MAX, .fallback = "0" \
    }

extern const rd_option song_options[1];
extern const rd_option song_track_options[2];

/* Without this, a score need not be gathered in memory. */
static inline bool song_is_wanted(const rd_job *job) {
    return job->options[SONG_OPTION_MUSIC].number > 0;
}

/* From 1, or 0 if the user chose none. */
static inline uint32_t song_chosen_track(const rd_job *job) {
    return (uint32_t)job->options[SONG_OPTION_TRACK].number;
}

/* Renders the open song, if music is wanted. */
void song_render_open(rd_job *job, const char *name);

/* Renders a song if music is wanted, while no artifact is open. One that its player refuses, or
 * that is all silence, is left out; a host without players says so. */
void song_render(rd_job *job, rd_song song, const char *name);

/* The same for a Standard MIDI File in memory. */
static inline void song_render_midi(rd_job *job, const void *midi, size_t size, const char *name) {
    song_render(job, (rd_song){.player = RD_PLAY_MIDI, .bytes = midi, .size = size}, name);
}

/* Notes that the chosen track is not among so many. */
void song_refuse_track(rd_job *job, uint32_t tracks);

#endif
