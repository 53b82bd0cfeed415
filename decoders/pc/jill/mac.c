/* Recorded input, which plays the demos: the controls that changed, and when. */
#include "shared/names.h"
#include "shared/padding.h"

enum {
    CONTROLS = 5,
    LONG_TICK = 0x80,     /* in a tick's first byte: another follows */
    CONVINCING_TICKS = 16 /* in a damaged file; a blank header of zeros has events but no ticks */
};

typedef struct event {
    unsigned tick; /* from the start of the recording */
    unsigned changed;
    int8_t values[CONTROLS];
} event;

static unsigned read_tick(rd_reader *in) {
    unsigned low = rd_u8(in);
    return low < LONG_TICK ? low : low - LONG_TICK + LONG_TICK * (unsigned)rd_u8(in);
}

/* Replaces an event with the next. The first of a file has no tick. */
static bool read_event(rd_reader *in, event *last) {
    const rd_reader start = *in;
    event next = {.tick = rd_tell(in) == 0 ? 0 : read_tick(in)};
    next.changed = rd_u8(in);
    if (next.tick < last->tick) {
        return rd_fail(&start, RD_CORRUPT, "tick %u comes after tick %u", next.tick, last->tick);
    }
    if (next.changed >> CONTROLS != 0) {
        return rd_fail(&start, RD_CORRUPT, "an event changes a control that does not exist");
    }
    for (unsigned control = 0; control < CONTROLS; control++) {
        if (next.changed >> control & 1) {
            next.values[control] = rd_s8(in);
        }
    }
    if (rd_ok(in)) {
        *last = next;
    }
    return rd_ok(in);
}

static rd_grade probe(const rd_glimpse *file) {
    bool has_usual_name =
        name_ends_with(file->name, ".MAC") || name_ends_with(file->name, "_MAC.XR#");
    return has_usual_name ? RD_BY_NAME : RD_NO;
}

/* Keyboard macros and MacPaint pictures have the same extension. */
static bool confirm(rd_job *job) {
    rd_reader file = rd_input(job);
    rd_fault ignored;
    rd_reader in = rd_attempt(&file, &ignored);
    uint64_t end = unpadded_size(&in);
    event last = {0};
    unsigned ticks = 0;
    for (unsigned before = 0; rd_tell(&in) < end && read_event(&in, &last); before = last.tick) {
        ticks += last.tick > before;
    }
    return (rd_ok(&in) && end > 0) || ticks >= CONVINCING_TICKS;
}

static void describe_event(rd_node record, const event *change) {
    static const char *const names[CONTROLS] = {"dx", "dy", "fire1", "fire2", "key"};
    rd_put_number(record, "tick", change->tick);
    for (unsigned control = 0; control < CONTROLS; control++) {
        if (change->changed >> control & 1) {
            rd_put_number(record, names[control], change->values[control]);
        }
    }
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint64_t end = unpadded_size(&in);
    rd_node info = rd_facts(job);
    rd_node events = rd_put_list(info, "events");
    event last = {0};
    int64_t count = 0;
    while (rd_tell(&in) < end && read_event(&in, &last)) {
        describe_event(rd_put_record(events, NULL), &last);
        count++;
    }
    if (count == 0) {
        rd_fail(&in, RD_TRUNCATED, "it holds no event");
        return;
    }
    rd_put_number(info, "event_count", count);
    rd_put_number(info, "last_tick", last.tick);
    rd_save_facts(info, "info.json");
}

RD_FORMAT(jill_mac_format, .id = "jill-mac",
          .description = "Jill of the Jungle and Xargon recorded input",
          .recognition = "the name *.MAC or *_MAC.XRn, and events whose ticks never fall",
          .artifacts = "info.json", .probe = probe, .confirm = confirm, .decode = decode);
