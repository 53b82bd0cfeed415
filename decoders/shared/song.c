#include "shared/song.h"

enum { TRACKS_MAX = 65535 };

const rd_option song_options[] = {SONG_MUSIC_OPTION};

const rd_option song_track_options[] = {
    [SONG_OPTION_MUSIC] = SONG_MUSIC_OPTION,
    [SONG_OPTION_TRACK] = {.name = "track",
                           .description = "which of the file's songs, from 1",
                           .type = RD_NUMBER,
                           .min = 1,
                           .max = TRACKS_MAX},
};

void song_render_open(rd_job *job, const char *name) {
    if (song_is_wanted(job)) {
        rd_render_song(job, (uint32_t)job->options[SONG_OPTION_MUSIC].number, name);
    }
}

void song_render(rd_job *job, rd_song song, const char *name) {
    if (!song_is_wanted(job)) {
        return;
    }
    rd_song_status status = rd_open_song(job, song, NULL);
    if (status == RD_SONG_OPEN) {
        song_render_open(job, name);
    } else if (status == RD_SONG_NO_PLAYER) {
        rd_missing(job, "retrodec's music players", name);
    }
}

void song_refuse_track(rd_job *job, uint32_t tracks) {
    rd_reader in = rd_input(job);
    rd_damage(&in, RD_BAD_OPTION, "the option track is %u but must be from 1 to %u for this file",
              song_chosen_track(job), tracks);
}
