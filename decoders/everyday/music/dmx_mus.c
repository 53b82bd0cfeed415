/* The MUS of the DMX library, in Doom and Raptor: one track of MIDI's messages, packed tighter. */
#include "music/score.h"
#include "shared/song.h"

#define SIGNATURE "MUS\x1A"

enum { OPTION_TICKS = SONG_OPTION_MUSIC + 1, USUAL_TICKS = 140, TICKS_MAX = 1000 };

static const rd_option options[] = {
    [SONG_OPTION_MUSIC] = SONG_MUSIC_OPTION,
    [OPTION_TICKS] = {.name = "ticks",
                      .description = "ticks a second; Raptor is said to use 70",
                      .type = RD_NUMBER,
                      .min = 1,
                      .max = TICKS_MAX,
                      .fallback = "140"},
};

enum { HEADER_SIZE = 16 };
enum { HAS_DELAY = 0x80, TYPE_SHIFT = 4, TYPES = 8, KEY_HAS_VOLUME = 0x80 };
enum { KEY_OFF, KEY_ON, BEND, MODE, CONTROL, END_OF_BAR, END_OF_SONG, SPARE };
enum { MUS_DRUMS = 15, MIDI_DRUMS = 9, BEND_SCALE = 64 };
enum { CONTROL_PROGRAM, FIRST_MODE = 10 };

/* MIDI's numbers for the controls from 1 to 9, and then for the modes. */
static const uint8_t controllers[] = {0, 0, 1, 7, 10, 11, 91, 93, 64, 67, 120, 123, 126, 127, 121};

static uint8_t read_value(rd_reader *in) {
    return (uint8_t)rd_min(rd_u8(in), MIDI_DATA_MAX);
}

static midi_message read_key_on(rd_reader *in, uint8_t *volume) {
    uint8_t key = rd_u8(in);
    if (key & KEY_HAS_VOLUME) {
        *volume = read_value(in);
    }
    return (midi_message){MIDI_NOTE_ON, {key & MIDI_DATA_MAX, *volume}};
}

static midi_message read_bend(rd_reader *in) {
    unsigned bend = rd_u8(in) * (unsigned)BEND_SCALE;
    return (midi_message){MIDI_BEND, {bend & MIDI_DATA_MAX, (uint8_t)(bend >> QUANTITY_BITS)}};
}

static midi_message read_mode(rd_reader *in) {
    uint8_t mode = rd_u8(in);
    bool is_known = mode >= FIRST_MODE && mode < RD_COUNT(controllers);
    return is_known ? (midi_message){MIDI_CONTROLLER, {controllers[mode], 0}} : (midi_message){0};
}

static midi_message read_control(rd_reader *in) {
    uint8_t control = rd_u8(in);
    uint8_t value = read_value(in);
    if (control == CONTROL_PROGRAM) {
        return (midi_message){MIDI_PROGRAM, {value, 0}};
    }
    return control < FIRST_MODE ? (midi_message){MIDI_CONTROLLER, {controllers[control], value}}
                                : (midi_message){0};
}

/* Without its channel. The status is 0 if DMX would do nothing. */
static midi_message read_message(rd_reader *in, unsigned type, uint8_t *volume) {
    switch (type) {
    case KEY_OFF:
        return (midi_message){MIDI_NOTE_OFF, {rd_u8(in) & MIDI_DATA_MAX, 0}};
    case KEY_ON:
        return read_key_on(in, volume);
    case BEND:
        return read_bend(in);
    case MODE:
        return read_mode(in);
    case CONTROL:
        return read_control(in);
    default:
        rd_skip(in, type == SPARE);
        return (midi_message){0};
    }
}

static uint8_t midi_channel(uint8_t event) {
    uint8_t channel = event % MIDI_CHANNELS;
    return channel == MUS_DRUMS || channel == MIDI_DRUMS ? channel ^ MUS_DRUMS ^ MIDI_DRUMS
                                                         : channel;
}

static void transcribe(midi_writer *out, rd_reader *in) {
    uint8_t volumes[MIDI_CHANNELS];
    memset(volumes, MIDI_DATA_MAX, sizeof volumes);
    for (uint64_t tick = 0;;) {
        uint8_t event = rd_u8(in);
        unsigned type = (event >> TYPE_SHIFT) % TYPES;
        uint8_t channel = midi_channel(event);
        midi_message message = read_message(in, type, &volumes[channel]);
        if (!rd_ok(in)) {
            return;
        }
        midi_reach(out, tick);
        if (type == END_OF_SONG) {
            return;
        }
        if (message.status != 0) {
            message.status |= channel;
            midi_put_message(out, message);
        }
        tick += event & HAS_DELAY ? midi_read_quantity(in) : 0;
    }
}

/* Moves to the events, and gives their declared size, which DMX does not heed. */
static uint16_t read_header(rd_reader *in) {
    if (!rd_accept(in, RD_LITERAL(SIGNATURE))) {
        rd_fail(in, RD_CORRUPT, "it does not start with \"MUS\" and 0x1A");
    }
    uint16_t size = rd_u16le(in);
    uint16_t events_at = rd_u16le(in);
    if (events_at < HEADER_SIZE) {
        rd_fail(in, RD_CORRUPT, "its events start inside its header");
    }
    rd_seek(in, events_at);
    return size;
}

static midi_score score_of(const rd_reader *events, uint16_t ticks_per_second) {
    return (midi_score){.tracks = events,
                        .track_count = 1,
                        .transcribe = transcribe,
                        .ticks_per_second = ticks_per_second};
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    read_header(&in);
    if (rd_ok(&in)) {
        midi_score score = score_of(&in, (uint16_t)job->options[OPTION_TICKS].number);
        rd_extent(job, music_save_score(&score));
    }
}

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

RD_FORMAT(music_dmx_mus_format, .id = "dmx-mus",
          .description = "MUS song of the DMX library: Doom, Heretic, Hexen, Raptor",
          .recognition = "starts with \"MUS\" and 0x1A", .artifacts = SONG_MIDI_ARTIFACTS,
          RD_OPTIONS(options), .memory = SCORE_MEMORY, .probe = probe, .decode = decode);

/* Nearly any bytes are valid events, so they must end just where the header says. */
static uint64_t measure(rd_job *job, uint64_t offset) {
    rd_reader input = rd_input(job);
    rd_reader in = rd_from(&input, offset);
    rd_reader events = rd_take(&in, read_header(&in));
    midi_score score = score_of(&events, USUAL_TICKS);
    return rd_ok(&in) && music_score_end(&score) == events.end ? rd_tell(&in) : 0;
}

RD_CARVER(music_dmx_mus_carver, RD_SIGNATURE(SIGNATURE), .extension = "mus", .format = "dmx-mus",
          .measure = measure);
