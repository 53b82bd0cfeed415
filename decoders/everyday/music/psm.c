#include "music/psm.h"

#include "shared/chunk.h"
#include "shared/song.h"

/* A file with no song at all is refused where that shows, with a better message. */
static unsigned count_tracks(rd_reader in) {
    bool is_masi = rd_accept(&in, RD_LITERAL(MASI_SIGNATURE));
    return is_masi ? (unsigned)rd_max(music_count_masi_songs(&in), 1) : 1;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    module song = {.tracks = count_tracks(in)};
    if (song_chosen_track(job) > song.tracks) {
        song_refuse_track(job, song.tracks);
        return;
    }
    if (rd_accept(&in, RD_LITERAL(MASI_SIGNATURE))) {
        music_begin_module(&song, job, "masi");
        music_read_masi(&song, &in);
    } else if (rd_accept(&in, RD_LITERAL(PSM16_SIGNATURE))) {
        music_begin_module(&song, job, "psm16");
        music_read_psm16(&song, &in);
    } else {
        rd_fail(&in, RD_CORRUPT, "it does not start with \"PSM\" and a space or 0xFE");
    }
    music_end_module(&song);
    if (song.chosen.has_orders) {
        rd_song played = {
            .player = RD_PLAY_MODULE, .track = song_chosen_track(job), .size = rd_size(&in)};
        song_render(job, played, SONG_NAME);
    }
}

static rd_grade probe(const rd_glimpse *file) {
    bool is_masi = form_has_type(file, MASI_SIGNATURE, MASI_FORM);
    return is_masi || rd_head_has(file, 0, RD_LITERAL(PSM16_SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

RD_FORMAT(music_psm_format, .id = "psm",
          .description = "Epic MegaGames module: Jazz Jackrabbit, Epic Pinball, Silverball",
          .recognition = "starts with \"PSM \" and has \"FILE\" at 8, or starts with \"PSM\" 0xFE",
          .artifacts = "samples/NNN.wav, info.json; song.ogg, if music is asked for",
          RD_OPTIONS(song_track_options), .probe = probe, .decode = decode);
