/* Creative Music File: instruments for the OPL2, then one stream of MIDI events. */
#include "music/events.h"
#include "shared/midi_writer.h"
#include "shared/song.h"
#include "shared/text.h"

#define SIGNATURE "CTMF"

enum {
    VERSION_AT = 4,
    VERSION_1_0 = 0x0100,
    VERSION_1_1 = 0x0101,
    CHANNEL_TABLE_SIZE = 16,
    HEADER_SIZE_MIN = 37,
    INSTRUMENT_SIZE = 16,
    INSTRUMENT_REGISTERS = 11, /* the rest is padding */
    CONTROL_RHYTHM = 0x67
};

static const char text_keys[][sizeof "composer"] = {"title", "composer", "remarks"};

typedef struct header {
    uint16_t version;
    uint16_t instruments_at, events_at;
    uint16_t ticks_per_quarter, ticks_per_second;
    uint16_t texts_at[RD_COUNT(text_keys)];
    unsigned instrument_count;
} header;

static bool is_known_version(uint16_t version) {
    return version == VERSION_1_0 || version == VERSION_1_1;
}

static bool read_header(rd_reader *in, header *head) {
    if (!rd_accept(in, RD_LITERAL(SIGNATURE))) {
        return rd_fail(in, RD_CORRUPT, "it does not start with \"" SIGNATURE "\"");
    }
    head->version = rd_u16le(in);
    if (!is_known_version(head->version)) {
        return rd_fail(in, RD_UNSUPPORTED, "its version, 0x%04X, is neither 1.0 nor 1.1",
                       head->version);
    }
    head->instruments_at = rd_u16le(in);
    head->events_at = rd_u16le(in);
    head->ticks_per_quarter = rd_u16le(in);
    head->ticks_per_second = rd_u16le(in);
    if (head->ticks_per_second == 0) {
        return rd_fail(in, RD_CORRUPT, "it plays at 0 ticks a second");
    }
    for (size_t i = 0; i < RD_COUNT(text_keys); i++) {
        head->texts_at[i] = rd_u16le(in);
    }
    rd_skip(in, CHANNEL_TABLE_SIZE); /* real files play on channels that it calls unused */
    head->instrument_count = head->version == VERSION_1_0 ? rd_u8(in) : rd_u16le(in);
    return rd_ok(in);
}

/* A text lies before the events; any other offset means that there is none. */
static void put_texts(rd_node info, const rd_reader *in, const header *head) {
    for (size_t i = 0; i < RD_COUNT(text_keys); i++) {
        uint16_t offset = head->texts_at[i];
        uint16_t start = offset != 0 && offset < head->events_at ? offset : head->events_at;
        put_terminated_text(info, text_keys[i], rd_slice(in, start, head->events_at - start));
    }
}

static void put_instruments(rd_node info, const rd_reader *in, const header *head) {
    rd_node list = rd_put_list(info, "instruments");
    rd_reader instruments =
        rd_slice(in, head->instruments_at, head->instrument_count * INSTRUMENT_SIZE);
    uint8_t instrument[INSTRUMENT_SIZE];
    while (rd_more(&instruments) && rd_bytes(&instruments, instrument, sizeof instrument)) {
        rd_put_hex(list, NULL, instrument, INSTRUMENT_REGISTERS);
    }
    rd_extent(in->job, instruments.end);
}

static rd_node describe(const rd_reader *in, const header *head) {
    rd_node info = rd_facts(in->job);
    rd_put_string(info, "version", head->version == VERSION_1_0 ? "1.0" : "1.1");
    put_texts(info, in, head);
    rd_put_number(info, "ticks_per_quarter", head->ticks_per_quarter);
    rd_put_number(info, "ticks_per_second", head->ticks_per_second);
    put_instruments(info, in, head);
    return info;
}

static bool starts_rhythm_mode(const music_event *event) {
    return midi_command(event->status) == MIDI_CONTROLLER && event->data[0] == CONTROL_RHYTHM &&
           event->data[1] > 0;
}

/* False if not even one event is whole. */
static bool describe_events(rd_node info, const rd_reader *events, uint16_t ticks_per_second) {
    rd_fault fault;
    music_stream stream = {.in = rd_attempt(events, &fault)};
    midi_tally tally = {0};
    music_event event;
    bool has_rhythm = false;
    while (music_next_event(&stream, &event)) {
        music_count(&tally, &event);
        has_rhythm |= starts_rhythm_mode(&event);
    }
    rd_report(&stream.in);
    rd_extent(info.job, stream.in.position);
    rd_put_bool(info, "rhythm_mode", has_rhythm);
    music_put_tally(info, &tally, tally.ticks * 1000 / ticks_per_second);
    return rd_tell(&stream.in) > 0;
}

static void transcribe(midi_writer *out, rd_reader *events) {
    music_stream stream = {.in = *events};
    music_event event;
    while (music_next_event(&stream, &event)) {
        midi_reach(out, event.tick);
        if (event.status < MIDI_SYSEX) {
            midi_put_message(out, (midi_message){event.status, {event.data[0], event.data[1]}});
        }
    }
}

static void save_midi(const rd_reader *events, const header *head) {
    midi_score score = {.tracks = events,
                        .track_count = 1,
                        .transcribe = transcribe,
                        .ticks_per_second = head->ticks_per_second,
                        .ticks_per_quarter = head->ticks_per_quarter};
    midi_save(&score, "song.mid");
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    header head = {0};
    if (!read_header(&in, &head)) {
        return;
    }
    rd_node info = describe(&in, &head);
    rd_reader events = rd_from(&in, head.events_at);
    if (rd_ok(&in) && describe_events(info, &events, head.ticks_per_second)) {
        save_midi(&events, &head);
        rd_save_facts(info, "info.json");
        song_render(job, (rd_song){.player = RD_PLAY_ADLIB, .kind = "cmf", .size = rd_size(&in)},
                    SONG_NAME);
    }
}

/* Creature Shock has files of another kind with the same signature, and a version of 0xFFFF. */
static rd_grade probe(const rd_glimpse *file) {
    bool is_cmf = rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) &&
                  file->head_size >= VERSION_AT + sizeof(uint16_t) &&
                  is_known_version(rd_le16(file->head + VERSION_AT));
    return is_cmf ? RD_BY_MAGIC : RD_NO;
}

RD_FORMAT(music_cmf_format, .id = "cmf",
          .description = "Creative Music File: a song for the Sound Blaster's FM chip",
          .recognition = "starts with \"" SIGNATURE "\" and the version 1.0 or 1.1",
          .artifacts = SONG_MIDI_ARTIFACTS, RD_OPTIONS(song_options), .probe = probe,
          .decode = decode);

static uint64_t measure(rd_job *job, uint64_t offset) {
    rd_reader input = rd_input(job);
    rd_reader in = rd_from(&input, offset);
    header head = {0};
    if (!read_header(&in, &head) || head.instruments_at < HEADER_SIZE_MIN ||
        head.instruments_at + head.instrument_count * INSTRUMENT_SIZE > head.events_at) {
        return 0;
    }
    music_stream stream = {.in = rd_at(&in, head.events_at)};
    music_event event;
    while (music_next_event(&stream, &event)) {
    }
    return rd_ok(&in) ? rd_tell(&stream.in) : 0;
}

RD_CARVER(music_cmf_carver, RD_SIGNATURE(SIGNATURE), .extension = "cmf", .format = "cmf",
          .measure = measure);
