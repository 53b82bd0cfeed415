/* Human Machine Interfaces' second format: a table of tracks, whose notes carry their lengths. */
#include "music/score.h"
#include "shared/part.h"
#include "shared/song.h"

#define SIGNATURE "HMI-MIDISONG061595"

enum { RATE_AT = 0xD4, TRACK_COUNT_AT = 0xE4, TABLE_OFFSET_AT = 0xE8, EVENTS_OFFSET_AT = 0x57 };
enum { SOURCE_NAME_SIZE = 16 };
enum { DRIVER_EVENT = 0xFE, DRIVER_BRANCH_POINT = 0x10, DRIVER_LAST = 0x16 };

/* Loops and branches, none of which is taken. */
static bool skip_driver_event(rd_reader *in) {
    static const uint8_t sizes[DRIVER_LAST - DRIVER_BRANCH_POINT + 1] = {4, 6, 2, 10, 2, 6, 2};
    rd_skip(in, 1);
    uint8_t kind = rd_u8(in);
    if (kind < DRIVER_BRANCH_POINT || kind > DRIVER_LAST) {
        return rd_fail(in, RD_CORRUPT, "a driver event is of the unknown kind 0x%02X", kind);
    }
    if (kind == DRIVER_BRANCH_POINT) {
        rd_skip(in, sizeof(uint16_t));
        rd_skip(in, rd_u8(in));
    }
    return rd_skip(in, sizes[kind - DRIVER_BRANCH_POINT]);
}

static void transcribe(midi_writer *out, rd_reader *in) {
    score_track track = {.out = out, .in = in, .notes_have_lengths = true};
    do {
        track.tick += midi_read_quantity(in);
    } while (music_peek(in) == DRIVER_EVENT ? skip_driver_event(in) : music_copy_event(&track));
}

/* A track has no size, but must not run into the one that lies behind it. */
static uint64_t track_end(const rd_reader *file, rd_reader table, uint32_t start) {
    uint64_t end = rd_size(file);
    while (rd_more(&table)) {
        uint32_t other = rd_u32le(&table);
        end = other > start ? rd_min(end, other) : end;
    }
    return end;
}

static bool find_track(const rd_reader *file, const rd_reader *table, unsigned index,
                       rd_reader *events) {
    rd_reader entry = rd_at(table, index * sizeof(uint32_t));
    uint32_t start = rd_u32le(&entry);
    rd_fault fault;
    rd_reader in = rd_attempt(file, &fault);
    in = rd_slice(&in, start, track_end(file, *table, start) - start);
    rd_seek(&in, EVENTS_OFFSET_AT);
    rd_seek(&in, rd_u32le(&in));
    *events = in;
    events->fault = file->fault;
    return part_settle(&in, "track %u", index + 1);
}

/* False if a track is lost. */
static bool read_score(rd_reader *in, rd_reader tracks[SCORE_TRACKS_MAX], midi_score *score) {
    if (!rd_accept(in, RD_LITERAL(SIGNATURE))) {
        rd_fail(in, RD_CORRUPT, "it does not start with \"" SIGNATURE "\"");
    }
    rd_seek(in, RATE_AT);
    uint16_t rate = rd_u16le(in);
    rd_seek(in, TRACK_COUNT_AT);
    uint16_t count = rd_u16le(in);
    *score = music_begin_score(in, count, rate);
    score->tracks = tracks;
    score->transcribe = transcribe;
    rd_seek(in, TABLE_OFFSET_AT);
    rd_seek(in, rd_u32le(in));
    rd_reader table = rd_take(in, count * sizeof(uint32_t));
    for (unsigned i = 0; i < count && rd_ok(in); i++) {
        if (find_track(in, &table, i, &tracks[score->track_count])) {
            score->track_count++;
        }
    }
    return rd_ok(in) && score->track_count == count;
}

/* The converter leaves the name of its source behind the last track. */
static uint64_t file_size(const rd_reader *behind_table, uint64_t tracks_end) {
    rd_fault ignored;
    rd_reader in = rd_attempt(behind_table, &ignored);
    uint64_t end = rd_max(rd_tell(&in), tracks_end);
    char name[SOURCE_NAME_SIZE + 1] = {0};
    rd_seek(&in, end);
    rd_bytes(&in, name, SOURCE_NAME_SIZE);
    return rd_name_matches(name, "*.MID") ? rd_tell(&in) : end;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_reader tracks[SCORE_TRACKS_MAX];
    midi_score score;
    read_score(&in, tracks, &score);
    if (score.track_count > 0) {
        rd_extent(job, file_size(&in, music_save_score(&score)));
    }
}

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

RD_FORMAT(music_hmi_format, .id = "hmi",
          .description = "HMI song, of Human Machine Interfaces' Sound Operating System",
          .recognition = "starts with \"" SIGNATURE "\"", .artifacts = SONG_MIDI_ARTIFACTS,
          RD_OPTIONS(song_options), .memory = SCORE_MEMORY, .probe = probe, .decode = decode);

static uint64_t measure(rd_job *job, uint64_t offset) {
    rd_reader input = rd_input(job);
    rd_reader in = rd_from(&input, offset);
    rd_reader tracks[SCORE_TRACKS_MAX];
    midi_score score;
    uint64_t end = read_score(&in, tracks, &score) ? music_score_end(&score) : 0;
    return end > 0 ? file_size(&in, end - offset) : 0;
}

RD_CARVER(music_hmi_carver, RD_SIGNATURE(SIGNATURE), .extension = "hmi", .format = "hmi",
          .measure = measure);
