#include "music/played.h"

#include "shared/text.h"

rd_glimpse music_glimpse(rd_job *job, size_t head_size) {
    rd_reader in = rd_input(job);
    size_t size = (size_t)rd_min(rd_size(&in), head_size);
    const uint8_t *head = rd_window(&in, size).data;
    return (rd_glimpse){.size = rd_size(&in),
                        .name = rd_name(job),
                        .head = head,
                        .head_size = rd_ok(&in) ? size : 0};
}

static rd_song whole(const rd_job *job, rd_song song) {
    song.size = song.bytes != NULL ? song.size : job->input->size;
    return song;
}

bool music_confirm_played(rd_job *job, rd_song song) {
    return rd_open_song(job, whole(job, song), NULL) == RD_SONG_OPEN;
}

static void describe(rd_job *job, const rd_song_facts *facts, const char *kind) {
    size_t length = trimmed_length((const uint8_t *)facts->title, sizeof facts->title);
    rd_node info = rd_facts(job);
    rd_put_string(info, "kind", kind != NULL ? kind : facts->kind);
    rd_put_text(info, "title", facts->title, length, (rd_encoding)facts->title_encoding);
    rd_put_number(info, "tracks", facts->tracks);
    rd_put_number(info, "duration_ms", facts->duration_ms);
    rd_save_facts(info, "info.json");
}

void music_decode_played(rd_job *job, rd_song song, const char *kind) {
    song.track = song_chosen_track(job);
    rd_song_facts facts = {0};
    rd_song_status status = rd_open_song(job, whole(job, song), &facts);
    if (status == RD_SONG_OPEN) {
        describe(job, &facts, kind);
        song_render_open(job, SONG_NAME);
    } else if (status == RD_SONG_NO_TRACK) {
        song_refuse_track(job, facts.tracks);
    } else {
        rd_reader in = rd_input(job);
        rd_fail(&in, RD_CORRUPT, "the player cannot load it: it is damaged, or no such song");
    }
}

void music_report_cut(rd_job *job, music_measure *size_of) {
    if (size_of == NULL) {
        return;
    }
    rd_fault fault;
    rd_reader input = rd_input(job);
    rd_reader attempt = rd_attempt(&input, &fault);
    rd_skip(&attempt, size_of(attempt));
    if (fault.kind == RD_TRUNCATED || fault.kind == RD_UNSUPPORTED) {
        rd_report(&attempt);
    }
}
