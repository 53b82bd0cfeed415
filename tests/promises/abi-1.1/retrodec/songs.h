/* Songs: a decoder names the player, and the host plays and encodes.
 *
 *     rd_song song = {.player = RD_PLAY_MODULE, .size = job->input->size};
 *     if (rd_open_song(job, song, NULL) == RD_SONG_OPEN) {
 *         rd_render_song(job, seconds, "song.ogg");
 *     }
 */
#ifndef RETRODEC_SONGS_H
#define RETRODEC_SONGS_H

#include "reader.h"

/* The facts may be NULL, which spares the player from measuring the song. */
static inline rd_song_status rd_open_song(rd_job *job, rd_song song, rd_song_facts *facts) {
    if (!RD_HAS_FIELD(rd_host, job->host, render_song) || job->host->open_song == NULL) {
        return RD_SONG_NO_PLAYER;
    }
    song.struct_size = sizeof song;
    return job->host->open_song(job, &song, facts);
}

/* Only while a song is open, and no artifact is. False if nothing was kept. */
static inline bool rd_render_song(rd_job *job, uint32_t seconds, const char *name) {
    return job->host->render_song(job, seconds, name);
}

#endif
