/* Tracker modules. A mark makes a file worth offering to the player, which has the last word. */
#include "music/played.h"
#include "music/tracker_sizes.h"
#include "shared/text.h"

enum { AMF_FIRST_VERSION = 0x08, AMF_LAST_VERSION = 0x0E, DSM_FORM_AT = 8 };

/* Composer 669's header. */
enum { COUNTS_669_AT = 110, SAMPLES_669_MAX = 64, PATTERNS_669_MAX = 128, TEMPOS_669_AT = 241 };
enum { TEMPO_669_MAX = 15, HEADER_669_SIZE = 497 };

#define MARK(offset, text) MUSIC_MARK(offset, text, NULL)

/* The kinds that can be measured come first among the marks. */
enum { XM, IT, MTM, S3M, MEASURED_KINDS };

static tracker_measure *const measures[MEASURED_KINDS] = {
    [XM] = music_xm_size, [IT] = music_it_size, [MTM] = music_mtm_size, [S3M] = music_s3m_size};

static const music_mark marks[] = {
    [XM] = MARK(0, XM_SIGNATURE),
    [IT] = MARK(0, IT_SIGNATURE),
    [MTM] = MARK(0, MTM_SIGNATURE),
    [S3M] = MARK(S3M_TAG_AT, S3M_TAG),
    MARK(0, "ASYLUM Music"),
    MARK(0, "MAS_UTrack_V00"),
    MARK(0, "FAR\xFE"),
    MARK(0, "GDM\xFE"),
    MARK(0, "MMD0"),
    MARK(0, "MMD1"),
    MARK(0, "MMD2"),
    MARK(0, "MMD3"),
    MARK(0, "OKTASONG"),
    MARK(0, "DBM0"),
    MARK(0, "DMDL"),
    MARK(DSM_FORM_AT, "DSMF"),
    MARK(20, "!Scream!"),
    MARK(20, "BMOD2STM"),
    MARK(44, "PTMF"),
    MARK(60, "IM10"),
};

static const music_mark mod_tags[] = {
    MARK(MOD_TAG_AT, "M.K."), MARK(MOD_TAG_AT, "M!K!"), MARK(MOD_TAG_AT, "M&K!"),
    MARK(MOD_TAG_AT, "FLT4"), MARK(MOD_TAG_AT, "FLT8"), MARK(MOD_TAG_AT, "CD81"),
    MARK(MOD_TAG_AT, "OKTA"), MARK(MOD_TAG_AT, "OCTA"),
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

/* NULL for the kinds that cannot be measured. */
static tracker_measure *choose_measure(rd_job *job) {
    rd_glimpse file = music_glimpse(job, MOD_TAG_AT + MOD_TAG_SIZE);
    const music_mark *mark = music_find_mark(&file, marks, MEASURED_KINDS);
    if (mark != NULL) {
        return measures[mark - marks];
    }
    return has_mod_tag(&file) ? music_mod_size : NULL;
}

/* The player loads a cut module without a word, and plays silence for what is lost. */
static void report_cut(rd_job *job) {
    tracker_measure *size_of = choose_measure(job);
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

static void decode(rd_job *job) {
    music_decode_played(job, (rd_song){.player = RD_PLAY_MODULE}, NULL);
    report_cut(job);
}

RD_SONG_FORMAT(music_tracker_format, .id = "tracker-module",
               .description = "Tracker module: MOD, S3M, XM, IT, 669, MTM, STM, AMF and others",
               .recognition = "has a tracker's signature, and libopenmpt loads it",
               .artifacts = PLAYED_ARTIFACTS, RD_OPTIONS(song_track_options), .probe = probe,
               .confirm = confirm, .decode = decode);
