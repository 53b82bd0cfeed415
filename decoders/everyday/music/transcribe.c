#include "music/transcribe.h"

enum {
    DIVISION_MAX = 0x7FFF,
    QUARTER_SECONDS_MAX = 16, /* what a tempo's three bytes hold */
    MICROSECONDS = 1000000,
    ONLY_TRACK = 1,
    SMF_FORMAT = 0
};

/* A track begins with its size, so it is gone through twice: first without a job, to count. */
typedef struct writer {
    rd_job *job;
    uint64_t size;
    uint64_t tick;
} writer;

static void put_bytes(writer *out, const void *bytes, size_t size) {
    out->size += size;
    if (out->job != NULL) {
        rd_write(out->job, bytes, size);
    }
}

static void put_number(writer *out, uint64_t value, size_t size) {
    uint8_t bytes[sizeof value];
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> 8 * (size - 1 - i));
    }
    put_bytes(out, bytes, size);
}

static void put_quantity(writer *out, uint64_t value) {
    uint64_t bytes = value % QUANTITY_GOES_ON;
    size_t size = 1;
    for (value >>= QUANTITY_BITS; value != 0; value >>= QUANTITY_BITS) {
        bytes |= (QUANTITY_GOES_ON | value % QUANTITY_GOES_ON) << 8 * size++;
    }
    put_number(out, bytes, size);
}

static void put_meta(writer *out, uint8_t type, uint8_t body_size) {
    const uint8_t head[] = {MIDI_META, type, body_size};
    put_bytes(out, head, sizeof head);
}

/* The delays of dropped events can add up to more than one quantity. Empty texts bridge that. */
static void wait_until(writer *out, uint64_t tick) {
    for (; tick - out->tick > QUANTITY_MAX; out->tick += QUANTITY_MAX) {
        put_quantity(out, QUANTITY_MAX);
        put_meta(out, META_TEXT, 0);
    }
    put_quantity(out, tick - out->tick);
    out->tick = tick;
}

static void put_track(writer *out, const rd_reader *events, uint64_t tempo) {
    wait_until(out, 0);
    put_meta(out, META_TEMPO, TEMPO_SIZE);
    put_number(out, tempo, TEMPO_SIZE);
    rd_fault ignored;
    music_stream stream = {.in = rd_attempt(events, &ignored)};
    music_event event;
    while (music_next_event(&stream, &event)) {
        if (event.status < MIDI_SYSEX) {
            const uint8_t message[] = {event.status, event.data[0], event.data[1]};
            wait_until(out, event.tick);
            put_bytes(out, message, 1 + music_data_size(event.status));
        }
    }
    wait_until(out, stream.tick);
    put_meta(out, META_END, 0);
}

static uint64_t choose_division(uint16_t ticks_per_second, uint16_t wish) {
    bool fits = wish != 0 && wish <= DIVISION_MAX && wish <= QUARTER_SECONDS_MAX * ticks_per_second;
    return fits ? wish : rd_min(ticks_per_second, DIVISION_MAX);
}

void music_transcribe(const rd_reader *events, uint16_t ticks_per_second,
                      uint16_t ticks_per_quarter) {
    uint64_t division = choose_division(ticks_per_second, ticks_per_quarter);
    uint64_t tempo = (MICROSECONDS * division + ticks_per_second / 2) / ticks_per_second;
    writer counted = {0};
    put_track(&counted, events, tempo);
    if (counted.size > UINT32_MAX) {
        rd_damage(events, RD_UNSUPPORTED, "its events do not fit the 4 GiB of a MIDI track");
        return;
    }
    writer out = {.job = events->job};
    rd_begin_data(out.job, "song.mid");
    put_bytes(&out, RD_LITERAL("MThd"));
    put_number(&out, MIDI_HEADER_SIZE, sizeof(uint32_t));
    put_number(&out, SMF_FORMAT, sizeof(uint16_t));
    put_number(&out, ONLY_TRACK, sizeof(uint16_t));
    put_number(&out, division, sizeof(uint16_t));
    put_bytes(&out, RD_LITERAL("MTrk"));
    put_number(&out, counted.size, sizeof(uint32_t));
    put_track(&out, events, tempo);
    rd_end(out.job);
}
