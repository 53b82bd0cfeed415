/* Miles' Extended MIDI: IFF groups, in which each EVNT chunk is a sequence of one track. */
#include "music/score.h"
#include "shared/chunk.h"
#include "shared/song.h"

enum { TICKS_PER_SECOND = 120 };

/* ---- The chunks ----------------------------------------------------------------------------- */

typedef struct walk {
    rd_reader in;
    uint64_t end; /* of the groups that were entered */
} walk;

static bool is_group(const chunk_head *chunk) {
    return chunk_is(chunk, "FORM") || chunk_is(chunk, "CAT ");
}

static walk begin_walk(rd_reader in) {
    rd_reader ahead = in;
    chunk_head first = chunk_read_be(&ahead);
    bool is_directory = rd_accept(&ahead, RD_LITERAL("XDIR"));
    if (!is_group(&first) || !(is_directory || rd_accept(&ahead, RD_LITERAL("XMID")))) {
        rd_fail(&in, RD_CORRUPT, "it does not start with a group of the kind XDIR or XMID");
    }
    if (is_directory) { /* it only counts the sequences of the group behind it */
        rd_skip(&in, CHUNK_HEAD_SIZE + chunk_padded_size(&first));
    }
    return (walk){.in = in, .end = rd_tell(&in) + CHUNK_HEAD_SIZE};
}

/* A sequence that the file's end has cut is given as far as it goes. */
static bool next_sequence(walk *self, rd_reader *events) {
    rd_reader *in = &self->in;
    while (rd_ok(in) && rd_tell(in) + CHUNK_HEAD_SIZE <= self->end) {
        chunk_head chunk = chunk_read_be(in);
        if (!chunk_is_printable(&chunk)) {
            return rd_fail(in, RD_CORRUPT, "a chunk has no tag");
        }
        if (is_group(&chunk)) {
            self->end = rd_max(self->end, rd_tell(in) + chunk.size);
            rd_skip(in, CHUNK_TAG_SIZE);
            continue;
        }
        *events = rd_slice(in, rd_tell(in), rd_min(chunk.size, rd_left(in)));
        rd_skip(in, chunk.size);
        rd_skip(in, rd_min(chunk.size % 2, rd_left(in)));
        if (chunk_is(&chunk, "EVNT")) {
            return true;
        }
    }
    return false;
}

static unsigned count_sequences(const rd_reader *in) {
    rd_fault ignored;
    walk chunks = begin_walk(rd_attempt(in, &ignored));
    rd_reader events;
    unsigned count = 0;
    while (next_sequence(&chunks, &events)) {
        count++;
    }
    return count;
}

/* ---- The sequences -------------------------------------------------------------------------- */

/* Any byte that is no status is a delay, and delays add up. */
static void transcribe(midi_writer *out, rd_reader *in) {
    score_track track = {.out = out, .in = in, .notes_have_lengths = true};
    do {
        while (rd_more(in) && music_peek(in) < MIDI_IS_STATUS) {
            track.tick += rd_u8(in);
        }
    } while (music_copy_event(&track));
}

static midi_score score_of(const rd_reader *events) {
    return (midi_score){.tracks = events,
                        .track_count = 1,
                        .transcribe = transcribe,
                        .ticks_per_second = TICKS_PER_SECOND};
}

/* Games pad their lists with sequences that have no note. False if it is left out. */
static bool save_sequence(rd_node songs, const rd_reader *events, unsigned index, bool is_alone) {
    midi_score score = score_of(events);
    midi_survey survey = midi_examine(&score);
    if (survey.tally.notes == 0 && (!is_alone || survey.is_damaged)) {
        return false;
    }
    rd_text stem = is_alone ? rd_print("song") : rd_print("songs/%03u", index);
    rd_text file = rd_print("%s.mid", stem.chars);
    rd_node song = rd_put_record(songs, NULL);
    rd_put_string(song, "file", file.chars);
    midi_put_notes(song, &survey.tally);
    midi_save(&score, file.chars);
    midi_render(&score, rd_print("%s.ogg", stem.chars).chars);
    return true;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    unsigned count = count_sequences(&in);
    rd_node info = rd_facts(job);
    rd_put_number(info, "sequences", count);
    rd_node songs = rd_put_list(info, "songs");
    walk chunks = begin_walk(in);
    rd_reader events;
    bool has_song = false;
    for (unsigned index = 0; next_sequence(&chunks, &events); index++) {
        has_song |= save_sequence(songs, &events, index, count == 1);
    }
    rd_extent(job, rd_tell(&chunks.in));
    if (count == 0) {
        rd_fail(&chunks.in, RD_CORRUPT, "it has no sequence");
    }
    if (has_song || rd_ok(&in)) {
        rd_save_facts(info, "info.json");
    }
}

static rd_grade probe(const rd_glimpse *file) {
    bool is_bare = form_has_type(file, "FORM", "XMID") || form_has_type(file, "CAT ", "XMID");
    return is_bare || form_has_type(file, "FORM", "XDIR") ? RD_BY_MAGIC : RD_NO;
}

RD_FORMAT(
    music_xmi_format, .id = "xmi",
    .description = "Extended MIDI, of the Miles Sound System and its forerunner AIL",
    .recognition = "\"FORM\" with \"XDIR\" or \"XMID\" at 8, or \"CAT \" with \"XMID\"",
    .artifacts = "song.mid or songs/NNN.mid, info.json; an .ogg for each, if music is asked for",
    RD_OPTIONS(song_options), .memory = SCORE_MEMORY, .probe = probe, .decode = decode);

static uint64_t measure(rd_job *job, uint64_t offset) {
    rd_reader input = rd_input(job);
    walk chunks = begin_walk(rd_from(&input, offset));
    rd_reader events;
    bool has_sequence = false;
    while (next_sequence(&chunks, &events)) {
        midi_score score = score_of(&events);
        if (midi_examine(&score).is_damaged) {
            return 0;
        }
        has_sequence = true;
    }
    return has_sequence && rd_ok(&input) ? rd_tell(&chunks.in) : 0;
}

RD_CARVER(music_xmi_carver, RD_SIGNATURE("FORM\0\0\0\0XDIR"), .mask = CHUNK_MASK_WITHOUT_SIZE,
          .extension = "xmi", .format = "xmi", .measure = measure);
RD_CARVER(music_xmi_sequence_carver, RD_SIGNATURE("FORM\0\0\0\0XMID"),
          .mask = CHUNK_MASK_WITHOUT_SIZE, .extension = "xmi", .format = "xmi", .measure = measure);
