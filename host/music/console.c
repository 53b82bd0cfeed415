/* The music of consoles, through libgme. */
#include <gme/gme.h>
#include <retrodec/bytes.h>
#include <stdio.h>
#include <stdlib.h>

#include "music/player.h"

typedef struct console {
    Music_Emu *emulator;
    gme_info_t *track;
    uint64_t frames_left; /* most songs are programs that never end */
} console;

static void *load(const rd_song *song) {
    console *self = calloc(1, sizeof *self);
    if (self != NULL &&
        gme_open_data(song->bytes, (long)song->size, &self->emulator, PLAYER_RATE) != NULL) {
        free(self);
        return NULL;
    }
    return self;
}

static uint32_t count_tracks(void *song) {
    return (uint32_t)gme_track_count(((const console *)song)->emulator);
}

static uint32_t duration_ms(const console *self) {
    return (uint32_t)rd_min((uint32_t)self->track->play_length, PLAYER_MS_MAX);
}

static uint32_t start(void *song, uint32_t track) {
    console *self = song;
    int index = track > 0 ? (int)track - 1 : 0;
    gme_set_autoload_playback_limit(self->emulator, false); /* it would fade */
    if (gme_track_info(self->emulator, &self->track, index) != NULL ||
        gme_start_track(self->emulator, index) != NULL) {
        return 0;
    }
    self->frames_left = (uint64_t)duration_ms(self) * PLAYER_RATE / 1000;
    return PLAYER_RATE;
}

/* A file of many tracks often names only their game. */
static void describe(void *song, rd_song_facts *facts) {
    const console *self = song;
    const gme_info_t *track = self->track;
    facts->duration_ms = duration_ms(self);
    facts->title_encoding = RD_LATIN1;
    snprintf(facts->title, sizeof facts->title, "%s",
             track->song[0] != '\0' ? track->song : track->game);
}

static size_t play(void *song, int16_t *samples) {
    console *self = song;
    size_t frames = (size_t)rd_min(self->frames_left, PLAYER_FRAMES);
    if (frames == 0 || gme_track_ended(self->emulator) ||
        gme_play(self->emulator, (int)frames * PLAYER_CHANNELS, samples) != NULL) {
        return 0;
    }
    self->frames_left -= frames;
    return frames;
}

static void close_song(void *song) {
    console *self = song;
    gme_free_info(self->track);
    gme_delete(self->emulator);
    free(self);
}

const player console_player = {load, count_tracks, start, describe, play, close_song};
