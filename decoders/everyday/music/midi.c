/* Standard MIDI File: a header and tracks of events, bare or in a RIFF wrapper. */
#include "music/events.h"
#include "music/tempo.h"
#include "shared/chunk.h"
#include "shared/part.h"
#include "shared/song.h"
#include "shared/text.h"

enum { DIVISION_IS_SMPTE = 0x8000 };
enum { SMF_SEQUENCES = 2, LAST_SMF_FORMAT = SMF_SEQUENCES };

typedef struct header {
    uint32_t size;
    uint16_t smf_format, track_count, division;
} header;

typedef struct song {
    bool plays_in_turn; /* each track is a sequence of its own */
    unsigned tracks_found;
    midi_tally tally;
    tempo_map tempos;
    rd_node track_names;
} song;

/* A chunk that claims more than the file holds is read as far as it goes. */
static rd_reader take_body(rd_reader *in, const chunk_head *chunk) {
    return rd_take(in, rd_min(chunk->size, rd_left(in)));
}

/* The `data` chunk of an RMID file; or all of any other. */
static rd_reader unwrap(rd_reader in) {
    if (!rd_accept(&in, RD_LITERAL("RIFF"))) {
        return in;
    }
    rd_extent(in.job, CHUNK_HEAD_SIZE + (uint64_t)rd_u32le(&in));
    if (!rd_accept(&in, RD_LITERAL("RMID"))) {
        rd_fail(&in, RD_CORRUPT, "it is a RIFF file of another kind than RMID");
    }
    while (rd_more(&in)) {
        chunk_head chunk = chunk_read_le(&in);
        if (chunk_is(&chunk, "data")) {
            return take_body(&in, &chunk);
        }
        rd_skip(&in, chunk_padded_size(&chunk));
    }
    rd_fail(&in, RD_TRUNCATED, "its RIFF wrapper has no data chunk");
    return in;
}

static header read_header(rd_reader *in) {
    if (!rd_accept(in, RD_LITERAL("MThd"))) {
        rd_fail(in, RD_CORRUPT, "it does not start with \"MThd\"");
    }
    header head = {.size = rd_u32be(in)};
    if (head.size < MIDI_HEADER_SIZE) {
        rd_fail(in, RD_CORRUPT, "its header is too short for its fields");
    }
    rd_reader fields = rd_take(in, head.size);
    head.smf_format = rd_u16be(&fields);
    head.track_count = rd_u16be(&fields);
    head.division = rd_u16be(&fields);
    return head;
}

/* A division is the ticks in a quarter note; or minus the frames in a second, and their ticks. */
static unsigned smpte_ticks_per_second(uint16_t division) {
    return (256u - (division >> 8)) * (division & 0xFFu);
}

static bool counts_time(uint16_t division) {
    return (division & DIVISION_IS_SMPTE ? smpte_ticks_per_second(division) : division) != 0;
}

static uint64_t duration_ms(song *self, uint16_t division) {
    if (division & DIVISION_IS_SMPTE) {
        return self->tally.ticks * 1000 / smpte_ticks_per_second(division);
    }
    return music_sum_tempo(&self->tempos, self->tally.ticks) / (division * UINT64_C(1000));
}

/* Damage ends only its own track, since the chunk's size says where the next one is. */
static void read_track(song *self, const rd_reader *body) {
    rd_fault fault;
    music_stream stream = {.in = rd_attempt(body, &fault)};
    if (self->plays_in_turn) {
        stream.tick = self->tally.ticks;
        music_reset_tempo(&self->tempos, stream.tick, &stream.in);
    }
    music_event event;
    bool is_named = false;
    while (music_next_event(&stream, &event)) {
        music_count(&self->tally, &event);
        if (music_is_meta(&event, META_TEMPO) && event.body_size == TEMPO_SIZE) {
            rd_reader tempo = music_body(&stream, &event);
            music_add_tempo(&self->tempos, event.tick, &tempo);
        } else if (music_is_meta(&event, META_TRACK_NAME) && !is_named) {
            put_terminated_text(self->track_names, NULL, music_body(&stream, &event));
            is_named = true;
        }
    }
    if (!is_named) {
        rd_put_string(self->track_names, NULL, "");
    }
    self->tracks_found++;
    part_settle(&stream.in, "track %u", self->tracks_found);
}

static void read_tracks(song *self, rd_reader *in, unsigned count) {
    while (self->tracks_found < count && rd_ok(in) && rd_left(in) >= CHUNK_HEAD_SIZE) {
        chunk_head chunk = chunk_read_be(in);
        rd_reader body = take_body(in, &chunk);
        if (chunk_is(&chunk, "MTrk")) {
            read_track(self, &body);
        }
    }
    if (count == 0) {
        rd_damage(in, RD_CORRUPT, "its header says that it has no tracks");
    } else if (self->tracks_found < count) {
        rd_damage(in, RD_TRUNCATED, "track %u of %u is missing", self->tracks_found + 1, count);
    }
}

/* The standard lets a file carry chunks of other kinds, such as Yamaha's lyrics. A track that the
 * header does not count is not played, and so is none of the song's. */
static void skip_alien_chunks(rd_reader *in) {
    while (rd_ok(in) && rd_left(in) >= CHUNK_HEAD_SIZE) {
        rd_reader ahead = *in;
        chunk_head chunk = chunk_read_be(&ahead);
        if (!chunk_is_printable(&chunk) || chunk_is(&chunk, "MThd") || chunk_is(&chunk, "MTrk") ||
            chunk.size > rd_left(&ahead)) {
            return;
        }
        rd_skip(in, CHUNK_HEAD_SIZE + (uint64_t)chunk.size);
    }
}

static void decode(rd_job *job) {
    rd_reader file = unwrap(rd_input(job));
    rd_reader in = file;
    header head = read_header(&in);
    if (!counts_time(head.division)) {
        rd_fail(&in, RD_CORRUPT, "its header gives a time division of 0");
    }
    if (!rd_ok(&in)) {
        return;
    }
    rd_node info = rd_facts(job);
    rd_put_number(info, "smf_format", head.smf_format);
    rd_put_number(info, "division", head.division);
    song self = {.plays_in_turn = head.smf_format == SMF_SEQUENCES,
                 .tempos = music_tempo_map(job, rd_size(&file))};
    self.track_names = rd_put_list(info, "track_names");
    read_tracks(&self, &in, head.track_count);
    if (self.tracks_found == 0) {
        return;
    }
    skip_alien_chunks(&in);
    rd_extent(job, in.position);
    rd_begin_data(job, "song.mid");
    rd_copy(&file, rd_size(&file));
    rd_end_if_ok(&file);
    rd_put_number(info, "tracks", self.tracks_found);
    music_put_tally(info, &self.tally, duration_ms(&self, head.division));
    rd_save_facts(info, "info.json");
    song_render(job,
                (rd_song){.player = RD_PLAY_MIDI, .offset = file.start, .size = rd_size(&file)},
                SONG_NAME);
}

static rd_grade probe(const rd_glimpse *file) {
    bool is_wrapped = form_has_type(file, "RIFF", "RMID");
    return is_wrapped || rd_head_has(file, 0, RD_LITERAL("MThd")) ? RD_BY_MAGIC : RD_NO;
}

RD_FORMAT(music_midi_format, .id = "midi",
          .description = "Standard MIDI File, bare or in a RIFF wrapper",
          .recognition = "starts with \"MThd\", or is a RIFF file of the kind \"RMID\"",
          .artifacts = SONG_MIDI_ARTIFACTS, RD_OPTIONS(song_options),
          .memory = TEMPO_CHANGES_MAX * sizeof(tempo_change), .probe = probe, .decode = decode);

static uint64_t measure(rd_job *job, uint64_t offset) {
    rd_reader input = rd_input(job);
    rd_reader in = rd_from(&input, offset);
    header head = read_header(&in);
    if (head.size != MIDI_HEADER_SIZE || head.smf_format > LAST_SMF_FORMAT ||
        head.track_count == 0 || head.division == 0) {
        return 0;
    }
    for (unsigned track = 0; track < head.track_count; track++) {
        chunk_head chunk = chunk_read_be(&in);
        if (!chunk_is(&chunk, "MTrk") || !rd_skip(&in, chunk.size)) {
            return 0;
        }
    }
    return rd_tell(&in);
}

RD_CARVER(music_midi_carver, RD_SIGNATURE("MThd"), .extension = "mid", .format = "midi",
          .measure = measure);
