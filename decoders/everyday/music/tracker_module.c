/* Tracker modules. A mark makes a file worth offering to the player, which has the last word. */
#include "music/played.h"
#include "music/tracker_sizes.h"
#include "shared/text.h"

enum { AMF_FIRST_VERSION = 0x08, AMF_LAST_VERSION = 0x0E, DSM_FORM_AT = 8 };

/* Composer 669's header. */
enum { COUNTS_669_AT = 110, SAMPLES_669_MAX = 64, PATTERNS_669_MAX = 128, TEMPOS_669_AT = 241 };
enum { TEMPO_669_MAX = 15, HEADER_669_SIZE = 497 };

#define MARK(offset, text, measure) MUSIC_MARK(offset, text, NULL, measure)
#define TAG(text) MARK(MOD_TAG_AT, text, NULL)

static const music_mark marks[] = {
    MARK(0, XM_SIGNATURE, music_xm_size),
    MARK(0, IT_SIGNATURE, music_it_size),
    MARK(0, MTM_SIGNATURE, music_mtm_size),
    MARK(S3M_TAG_AT, S3M_TAG, music_s3m_size),
    MARK(0, "ASYLUM Music", music_asylum_size),
    MARK(0, "MAS_UTrack_V00", music_ult_size),
    MARK(0, "FAR\xFE", music_far_size),
    MARK(0, "GDM\xFE", music_gdm_size),
    MARK(0, "MMD0", music_med_size),
    MARK(0, "MMD1", music_med_size),
    MARK(0, "MMD2", music_med_size),
    MARK(0, "MMD3", music_med_size),
    MARK(0, "OKTASONG", music_iff_size),
    MARK(0, "DBM0", music_iff_size),
    MARK(0, "DMDL", music_mdl_size),
    MARK(DSM_FORM_AT, "DSMF", music_dsm_size),
    MARK(20, "!Scream!", music_stm_size),
    MARK(20, "BMOD2STM", music_stm_size),
    MARK(44, "PTMF", music_ptm_size),
    MARK(60, "IM10", music_orpheus_size),
};

static const music_mark mod_tags[] = {
    TAG("M.K."), TAG("M!K!"), TAG("M&K!"), TAG("FLT4"),
    TAG("FLT8"), TAG("CD81"), TAG("OKTA"), TAG("OCTA"),
};

/* 6CHN, 16CH or 16CN. */
static bool counts_channels(const rd_glimpse *file) {
    if (file->head_size < MOD_TAG_AT + MOD_TAG_SIZE) {
        return false;
    }
    const uint8_t *tag = file->head + MOD_TAG_AT;
    return is_digit(tag[0]) && (is_digit(tag[1]) ? tag[2] == 'C' && (tag[3] == 'H' || tag[3] == 'N')
                                                 : memcmp(tag + 1, RD_LITERAL("CHN")) == 0);
}

static bool has_mod_tag(const rd_glimpse *file) {
    return music_find_mark(file, mod_tags, RD_COUNT(mod_tags)) != NULL || counts_channels(file);
}

static bool is_amf(const rd_glimpse *file) {
    return file->head_size > 3 && rd_head_has(file, 0, RD_LITERAL("AMF")) &&
           file->head[3] >= AMF_FIRST_VERSION && file->head[3] <= AMF_LAST_VERSION;
}

/* Many a script starts with "if", and should not start a player. */
static bool is_669(const rd_glimpse *file) {
    return file->head_size >= HEADER_669_SIZE &&
           (rd_head_has(file, 0, RD_LITERAL("if")) || rd_head_has(file, 0, RD_LITERAL("JN"))) &&
           file->head[COUNTS_669_AT] <= SAMPLES_669_MAX &&
           file->head[COUNTS_669_AT + 1] <= PATTERNS_669_MAX &&
           file->head[TEMPOS_669_AT] <= TEMPO_669_MAX;
}

static rd_grade probe(const rd_glimpse *file) {
    if (music_find_mark(file, marks, RD_COUNT(marks)) != NULL || has_mod_tag(file) ||
        is_amf(file)) {
        return RD_BY_MAGIC;
    }
    return is_669(file) ? RD_BY_STRUCTURE : RD_NO;
}

static bool confirm(rd_job *job) {
    return music_confirm_played(job, (rd_song){.player = RD_PLAY_MODULE});
}

static music_measure *choose_measure(rd_job *job) {
    rd_glimpse file = music_glimpse(job, MOD_TAG_AT + MOD_TAG_SIZE);
    const music_mark *mark = music_find_mark(&file, marks, RD_COUNT(marks));
    if (mark != NULL) {
        return mark->measure;
    }
    if (has_mod_tag(&file)) {
        return music_mod_size;
    }
    if (is_amf(&file)) {
        return music_amf_size;
    }
    return is_669(&file) ? music_669_size : NULL;
}

static void decode(rd_job *job) {
    music_decode_played(job, (rd_song){.player = RD_PLAY_MODULE}, NULL);
    music_report_cut(job, choose_measure(job));
}

RD_SONG_FORMAT(music_tracker_format, .id = "tracker-module",
               .description = "Tracker module: MOD, S3M, XM, IT, 669, MTM, STM, AMF and others",
               .recognition = "has a tracker's signature, and libopenmpt loads it",
               .artifacts = PLAYED_ARTIFACTS, RD_OPTIONS(song_track_options), .probe = probe,
               .confirm = confirm, .decode = decode);
