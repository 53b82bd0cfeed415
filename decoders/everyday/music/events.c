#include "music/events.h"

enum {
    HEAD_SIZE_MAX = 2 * QUANTITY_SIZE_MAX + 2 /* delay, status, type and length */
};

/* An event up to its body, parsed without checks: the last bytes of a stream get padding. */
typedef struct head {
    const uint8_t *bytes;
    size_t size; /* so far */
    bool is_overlong;
} head;

static inline uint32_t parse_quantity(head *at) {
    uint32_t value = 0;
    for (int i = 0; i < QUANTITY_SIZE_MAX; i++) {
        uint8_t byte = at->bytes[at->size++];
        value = value << QUANTITY_BITS | byte % QUANTITY_GOES_ON;
        if (byte < QUANTITY_GOES_ON) {
            return value;
        }
    }
    at->is_overlong = true;
    return 0;
}

/* False if its status is none that a file may hold. */
static inline bool parse_message(head *at, music_stream *stream, music_event *event) {
    bool has_status = at->bytes[at->size] >= MIDI_IS_STATUS;
    uint8_t status = has_status ? at->bytes[at->size] : stream->running_status;
    at->size += has_status;
    event->status = status;
    if (status >= MIDI_IS_STATUS && status < MIDI_SYSEX) {
        stream->running_status = status;
        memcpy(event->data, at->bytes + at->size, sizeof event->data);
        at->size += midi_data_size(status);
        return true;
    }
    if (status == MIDI_META) {
        event->data[0] = at->bytes[at->size++];
    } else if (status != MIDI_SYSEX && status != MIDI_ESCAPE) {
        at->size += !has_status; /* the byte that was found wanting may be padding */
        return false;
    }
    event->body_size = parse_quantity(at);
    return true;
}

static bool fail_unfinished(const rd_reader *in) {
    if (in->end == in->source->size) {
        return rd_fail(in, RD_TRUNCATED, "the file ends before the end-of-track event");
    }
    return rd_fail(in, RD_CORRUPT, "the declared size leaves out the end-of-track event");
}

bool music_next_event(music_stream *stream, music_event *event) {
    rd_reader *in = &stream->in;
    if (stream->has_ended) {
        return false;
    }
    rd_span next = rd_window(in, HEAD_SIZE_MAX);
    uint8_t padded[HEAD_SIZE_MAX] = {0};
    if (next.size < sizeof padded) {
        next.data = memcpy(padded, next.data, next.size);
    }
    head at = {.bytes = next.data};
    *event = (music_event){.tick = stream->tick + parse_quantity(&at)};
    bool is_message = parse_message(&at, stream, event);
    if (at.is_overlong) {
        return rd_fail(in, RD_CORRUPT, "an event has a delay or length of more than 4 bytes");
    }
    if (at.size + event->body_size > rd_left(in)) {
        return fail_unfinished(in);
    }
    if (!is_message) {
        return midi_fail_status(in, event->status);
    }
    if (event->tick >> TICK_BITS != 0) {
        return rd_fail(in, RD_UNSUPPORTED, "the song lasts 2^%d ticks or more", TICK_BITS);
    }
    stream->tick = event->tick;
    stream->has_ended = music_is_meta(event, META_END);
    return rd_consume(in, at.size + event->body_size);
}

void music_put_tally(rd_node info, const midi_tally *tally, uint64_t duration_ms) {
    rd_put_number(info, "ticks", (int64_t)tally->ticks);
    rd_put_number(info, "duration_ms", (int64_t)duration_ms);
    midi_put_notes(info, tally);
}
