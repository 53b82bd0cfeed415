/* Music ripped from consoles: a game's sound program, or a log of what it told the chips. */
#include "music/chip_sizes.h"

enum { HEAD_SIZE = 32 };

static const music_mark marks[] = {
    MUSIC_MARK(0, "NESM\x1A", "nsf", NULL),
    MUSIC_MARK(0, "NSFE", "nsfe", NULL),
    MUSIC_MARK(0, "SNES-SPC700 Sound File Data", "spc", NULL),
    MUSIC_MARK(0, "GBS\x01", "gbs", NULL),
    MUSIC_MARK(0, "Vgm ", "vgm", music_vgm_size),
};

/* A VGM for an OPL chip goes to adlib-music first. */
static rd_grade probe(const rd_glimpse *file) {
    if (music_find_mark(file, marks, RD_COUNT(marks)) == NULL) {
        return RD_NO;
    }
    return rd_head_has(file, 0, RD_LITERAL("Vgm ")) ? RD_BY_STRUCTURE : RD_BY_MAGIC;
}

static bool confirm(rd_job *job) {
    return music_confirm_played(job, (rd_song){.player = RD_PLAY_CONSOLE});
}

static void decode(rd_job *job) {
    rd_glimpse file = music_glimpse(job, HEAD_SIZE);
    const music_mark *mark = music_find_mark(&file, marks, RD_COUNT(marks));
    if (mark == NULL) {
        rd_reader in = rd_input(job);
        rd_fail(&in, RD_CORRUPT, "it does not start as an NSF, NSFE, SPC, GBS or VGM file does");
        return;
    }
    music_decode_played(job, (rd_song){.player = RD_PLAY_CONSOLE}, mark->kind);
    music_report_cut(job, mark->measure);
}

RD_SONG_FORMAT(music_console_format, .id = "console-music",
               .description = "Console music: NSF, NSFE, SPC, GBS and VGM",
               .recognition = "starts with the signature of one of them, and libgme loads it",
               .artifacts = PLAYED_ARTIFACTS, RD_OPTIONS(song_track_options), .probe = probe,
               .confirm = confirm, .decode = decode);
