/* Human Machine Interfaces' first format: tracks in a row, as in MIDI but for their delays. */
#include "music/score.h"
#include "shared/song.h"

#define SIGNATURE "HMIMIDIP"
#define LATER_VERSION "013195"

enum { TRACK_COUNT_AT = 48, RATE_AT = 56, TRACKS_AT = 776, LATER_TRACKS_AT = 904 };
enum { BRANCHES_OFFSET_AT = 32, BRANCH_SIZE = 24, BRANCH_CONTROLLERS_SIZE_AT = 7 };
enum { TRACK_HEADER_SIZE = 12, DELAY_ENDS = 0x80 };

/* MIDI's number turned round: the lowest bits come first, and the last byte is the marked one. */
static uint32_t read_delay(rd_reader *in) {
    uint32_t delay = 0;
    for (int i = 0; i < QUANTITY_SIZE_MAX; i++) {
        uint8_t byte = rd_u8(in);
        delay |= (uint32_t)(byte % DELAY_ENDS) << i * QUANTITY_BITS;
        if (byte >= DELAY_ENDS) {
            return delay;
        }
    }
    rd_fail(in, RD_CORRUPT, "an event has a delay of more than 4 bytes");
    return 0;
}

static void transcribe(midi_writer *out, rd_reader *in) {
    score_track track = {.out = out, .in = in};
    do {
        track.tick += read_delay(in);
    } while (music_copy_event(&track));
}

/* A track that the file's end has cut is given as far as it goes. */
static bool take_track(rd_reader *in, rd_reader *events) {
    rd_skip(in, sizeof(uint32_t)); /* its number */
    uint32_t size = rd_u32le(in);
    rd_skip(in, sizeof(uint32_t));
    if (size < TRACK_HEADER_SIZE) {
        return rd_fail(in, RD_CORRUPT, "a track is smaller than its own header");
    }
    bool has_header = rd_ok(in);
    *events = rd_slice(in, rd_tell(in), rd_min(size - TRACK_HEADER_SIZE, rd_left(in)));
    rd_skip(in, size - TRACK_HEADER_SIZE);
    return has_header;
}

/* Leaves the reader behind the last track. */
static midi_score read_score(rd_reader *in, rd_reader tracks[SCORE_TRACKS_MAX]) {
    if (!rd_accept(in, RD_LITERAL(SIGNATURE))) {
        rd_fail(in, RD_CORRUPT, "it does not start with \"" SIGNATURE "\"");
    }
    bool is_later = rd_accept(in, RD_LITERAL(LATER_VERSION));
    rd_seek(in, TRACK_COUNT_AT);
    uint32_t count = rd_u32le(in);
    rd_seek(in, RATE_AT);
    midi_score score = music_begin_score(in, count, rd_u32le(in));
    score.tracks = tracks;
    score.transcribe = transcribe;
    rd_seek(in, is_later ? LATER_TRACKS_AT : TRACKS_AT);
    while (rd_ok(in) && score.track_count < count && take_track(in, &tracks[score.track_count])) {
        score.track_count++;
    }
    return score;
}

/* Behind the tracks: how many branch points each has, those points, and the controllers that each
 * restores. Gives where that table ends, or where the tracks do if it is not there. */
static uint64_t file_size(const rd_reader *behind_tracks, unsigned track_count) {
    rd_fault ignored;
    rd_reader in = rd_attempt(behind_tracks, &ignored);
    rd_reader header = rd_at(&in, BRANCHES_OFFSET_AT);
    if (rd_u32le(&header) != rd_tell(&in)) {
        return rd_tell(behind_tracks);
    }
    unsigned branches = 0;
    for (unsigned i = 0; i < track_count; i++) {
        branches += rd_u8(&in);
    }
    uint64_t controllers_size = 0;
    for (unsigned i = 0; i < branches && rd_ok(&in); i++) {
        rd_reader branch = rd_take(&in, BRANCH_SIZE);
        rd_seek(&branch, BRANCH_CONTROLLERS_SIZE_AT);
        controllers_size += rd_u8(&branch);
    }
    return rd_tell(rd_skip(&in, controllers_size) ? &in : behind_tracks);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_reader tracks[SCORE_TRACKS_MAX];
    midi_score score = read_score(&in, tracks);
    if (score.track_count > 0) {
        music_save_score(&score);
        rd_extent(job, file_size(&in, score.track_count));
    }
}

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

RD_FORMAT(music_hmp_format, .id = "hmp",
          .description = "HMP song, of Human Machine Interfaces' Sound Operating System",
          .recognition = "starts with \"" SIGNATURE "\"", .artifacts = SONG_MIDI_ARTIFACTS,
          RD_OPTIONS(song_options), .memory = SCORE_MEMORY, .probe = probe, .decode = decode);

static uint64_t measure(rd_job *job, uint64_t offset) {
    rd_reader input = rd_input(job);
    rd_reader in = rd_from(&input, offset);
    rd_reader tracks[SCORE_TRACKS_MAX];
    midi_score score = read_score(&in, tracks);
    return rd_ok(&in) && music_score_end(&score) > 0 ? file_size(&in, score.track_count) : 0;
}

RD_CARVER(music_hmp_carver, RD_SIGNATURE(SIGNATURE), .extension = "hmp", .format = "hmp",
          .measure = measure);
