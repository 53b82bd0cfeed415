#include "shared/midi_writer.h"

#include "shared/chunk.h"
#include "shared/part.h"
#include "shared/song.h"

enum {
    DIVISION_MAX = 0x7FFF,
    QUARTER_SECONDS_MAX = 16, /* what a tempo's three bytes hold */
    MICROSECONDS = 1000000,
    RELEASE_VELOCITY = 64,
    HELD_NOTES_MAX = 1024
};

/* Bytes go to the open artifact, to memory, or nowhere; they are always counted. */
typedef struct byte_sink {
    rd_job *job;
    uint8_t *memory;
    uint64_t room, size;
} byte_sink;

typedef struct held_note {
    uint64_t until;
    midi_message note_off;
} held_note;

struct midi_writer {
    byte_sink *sink;
    const rd_reader *track;
    midi_survey *survey;
    uint64_t now, last_written;
    held_note *held; /* the first to end is the last */
    size_t held_count;
};

/* ---- Bytes ---------------------------------------------------------------------------------- */

static void put_bytes(byte_sink *sink, const void *bytes, size_t size) {
    if (sink->job != NULL) {
        rd_write(sink->job, bytes, size);
    } else if (sink->memory != NULL && sink->size + size <= sink->room) {
        memcpy(sink->memory + sink->size, bytes, size);
    }
    sink->size += size;
}

static void put_number(byte_sink *sink, uint64_t value, size_t size) {
    uint8_t bytes[sizeof value];
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> 8 * (size - 1 - i));
    }
    put_bytes(sink, bytes, size);
}

static void put_quantity(byte_sink *sink, uint64_t value) {
    uint64_t bytes = value % QUANTITY_GOES_ON;
    size_t size = 1;
    for (value >>= QUANTITY_BITS; value != 0; value >>= QUANTITY_BITS) {
        bytes |= (QUANTITY_GOES_ON | value % QUANTITY_GOES_ON) << 8 * size++;
    }
    put_number(sink, bytes, size);
}

static void put_meta(byte_sink *sink, uint8_t type, uint8_t body_size) {
    const uint8_t head[] = {MIDI_META, type, body_size};
    put_bytes(sink, head, sizeof head);
}

/* ---- Events --------------------------------------------------------------------------------- */

/* The delays of dropped events can add up to more than one quantity. Empty texts bridge that. */
static void put_delay(midi_writer *out, uint64_t tick) {
    for (; tick - out->last_written > QUANTITY_MAX; out->last_written += QUANTITY_MAX) {
        put_quantity(out->sink, QUANTITY_MAX);
        put_meta(out->sink, META_TEXT, 0);
    }
    put_quantity(out->sink, tick - out->last_written);
    out->last_written = tick;
}

static void put_message_at(midi_writer *out, uint64_t tick, midi_message message) {
    const uint8_t bytes[] = {message.status, message.data[0], message.data[1]};
    put_delay(out, tick);
    put_bytes(out->sink, bytes, 1 + midi_data_size(message.status));
}

static void release_notes(midi_writer *out, uint64_t tick) {
    while (out->held_count > 0 && out->held[out->held_count - 1].until <= tick) {
        const held_note *note = &out->held[--out->held_count];
        put_message_at(out, note->until, note->note_off);
    }
}

void midi_reach(midi_writer *out, uint64_t tick) {
    out->now = tick;
}

void midi_put_message(midi_writer *out, midi_message message) {
    release_notes(out, out->now);
    put_message_at(out, out->now, message);
    midi_count_note(&out->survey->tally, message.status, message.data[1]);
    out->survey->events++;
}

void midi_put_note(midi_writer *out, midi_message note_on, uint32_t length) {
    release_notes(out, out->now);
    if (out->held_count == HELD_NOTES_MAX) {
        rd_fail(out->track, RD_UNSUPPORTED, "more than %d notes sound at once", HELD_NOTES_MAX);
        return;
    }
    midi_put_message(out, note_on);
    uint8_t status = MIDI_NOTE_OFF | note_on.status % MIDI_CHANNELS;
    held_note note = {out->now + length, {status, {note_on.data[0], RELEASE_VELOCITY}}};
    size_t place = out->held_count++;
    for (; place > 0 && out->held[place - 1].until <= note.until; place--) {
        out->held[place] = out->held[place - 1];
    }
    out->held[place] = note;
}

void midi_put_exclusive(midi_writer *out, uint8_t status, rd_reader body) {
    release_notes(out, out->now);
    put_delay(out, out->now);
    put_number(out->sink, status, sizeof status);
    put_quantity(out->sink, rd_left(&body));
    while (rd_more(&body)) {
        rd_span chunk = rd_chunk(&body, rd_left(&body));
        put_bytes(out->sink, chunk.data, chunk.size);
    }
    out->survey->events++;
}

/* ---- Tracks --------------------------------------------------------------------------------- */

static uint64_t division_of(const midi_score *score) {
    unsigned wish = score->ticks_per_quarter;
    bool fits = wish != 0 && wish <= DIVISION_MAX &&
                wish <= QUARTER_SECONDS_MAX * (unsigned)score->ticks_per_second;
    return fits ? wish : rd_min(score->ticks_per_second, DIVISION_MAX);
}

static void put_tempo(byte_sink *sink, const midi_score *score) {
    unsigned rate = score->ticks_per_second;
    put_quantity(sink, 0);
    put_meta(sink, META_TEMPO, TEMPO_SIZE);
    put_number(sink, (MICROSECONDS * division_of(score) + rate / 2) / rate, TEMPO_SIZE);
}

static void put_events(byte_sink *sink, const midi_score *score, rd_reader *track,
                       midi_survey *survey) {
    held_note held[HELD_NOTES_MAX];
    midi_writer out = {.sink = sink, .track = track, .survey = survey, .held = held};
    score->transcribe(&out, track);
    release_notes(&out, UINT64_MAX);
    put_delay(&out, rd_max(out.now, out.last_written));
    put_meta(sink, META_END, 0);
    survey->tally.ticks = rd_max(survey->tally.ticks, out.last_written);
    survey->end = rd_max(survey->end, track->position);
}

static void put_track(byte_sink *sink, const midi_score *score, unsigned index) {
    rd_fault ignored;
    rd_reader track = rd_attempt(&score->tracks[index], &ignored);
    midi_survey unused = {0};
    if (index == 0) {
        put_tempo(sink, score);
    }
    put_events(sink, score, &track, &unused);
}

static uint64_t track_size(const midi_score *score, unsigned index) {
    byte_sink counted = {0};
    put_track(&counted, score, index);
    return counted.size;
}

/* ---- Files ---------------------------------------------------------------------------------- */

static bool put_file(byte_sink *sink, const midi_score *score) {
    put_bytes(sink, RD_LITERAL("MThd"));
    put_number(sink, MIDI_HEADER_SIZE, sizeof(uint32_t));
    put_number(sink, score->track_count > 1, sizeof(uint16_t)); /* the format */
    put_number(sink, score->track_count, sizeof(uint16_t));
    put_number(sink, division_of(score), sizeof(uint16_t));
    for (unsigned i = 0; i < score->track_count; i++) {
        uint64_t size = track_size(score, i);
        if (size > UINT32_MAX) {
            return false;
        }
        put_bytes(sink, RD_LITERAL("MTrk"));
        put_number(sink, size, sizeof(uint32_t));
        put_track(sink, score, i);
    }
    return true;
}

midi_survey midi_examine(const midi_score *score) {
    midi_survey survey = {0};
    for (unsigned i = 0; i < score->track_count; i++) {
        rd_fault fault;
        rd_reader track = rd_attempt(&score->tracks[i], &fault);
        byte_sink nowhere = {0};
        put_events(&nowhere, score, &track, &survey);
        bool is_whole =
            score->track_count == 1 ? rd_report(&track) : part_settle(&track, "track %u", i + 1);
        survey.is_damaged |= !is_whole;
    }
    return survey;
}

void midi_save(const midi_score *score, const char *name) {
    byte_sink sink = {.job = score->tracks->job};
    rd_begin_data(sink.job, "%s", name);
    if (put_file(&sink, score)) {
        rd_end(sink.job);
    } else {
        rd_abandon(sink.job);
        rd_damage(score->tracks, RD_UNSUPPORTED, "its events do not fit the 4 GiB of a MIDI track");
    }
}

void midi_render(const midi_score *score, const char *name) {
    rd_job *job = score->tracks->job;
    if (!song_is_wanted(job)) {
        return;
    }
    byte_sink sink = {.room = CHUNK_HEAD_SIZE + MIDI_HEADER_SIZE};
    for (unsigned i = 0; i < score->track_count; i++) {
        sink.room += CHUNK_HEAD_SIZE + track_size(score, i);
    }
    if (sink.room > MIDI_RENDER_MEMORY) {
        rd_damage(score->tracks, RD_UNSUPPORTED, "a score of more than %d MiB is not played",
                  MIDI_RENDER_MEMORY >> 20);
        return;
    }
    sink.memory = rd_allocate(job, sink.room);
    if (sink.memory != NULL && put_file(&sink, score)) {
        song_render_midi(job, sink.memory, (size_t)sink.room, name);
    }
    rd_release(job, sink.memory);
}
