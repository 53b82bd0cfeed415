/* The older PSM of Silverball: a header that points at orders, patterns and samples. */
#include "music/psm.h"

enum { TITLE_SIZE = 59, SPEED_AT = 67, COUNTS_AT = 72, CHANNELS_AT = 80, PATTERN_HEADER_SIZE = 4 };

enum { END_OF_ROW = 0, HAS_NOTE = 0x80, HAS_VOLUME = 0x40, HAS_EFFECT = 0x20 };
enum { EFFECT_SAMPLE_OFFSET = 40 };

enum { SAMPLE_HEADER_SIZE = 64, SAMPLE_NAME_AT = 13, SAMPLE_NAME_SIZE = 24, SAMPLE_NUMBER_AT = 45 };
enum { IS_16_BIT = 0x04, IS_UNSIGNED = 0x08, IS_PLAIN = 0x10, LOOPS = 0x80 };

typedef struct table {
    uint16_t count;
    uint32_t offset;
} table;

static void read_orders(module *song, const rd_reader *file, table orders) {
    rd_reader in = rd_slice(file, orders.offset, orders.count);
    while (rd_more(&in)) {
        rd_put_number(song->chosen.orders, NULL, rd_u8(&in));
    }
    song->chosen.has_orders = rd_ok(&in);
    rd_extent(in.job, in.end);
}

static uint32_t count_row_notes(rd_reader *events) {
    uint32_t notes = 0;
    for (uint8_t flags = rd_u8(events); flags != END_OF_ROW; flags = rd_u8(events)) {
        if (flags & HAS_NOTE) {
            rd_skip(events, 2); /* the note and its sample */
            notes++;
        }
        if (flags & HAS_VOLUME) {
            rd_skip(events, 1);
        }
        if (flags & HAS_EFFECT) {
            rd_skip(events, rd_u8(events) == EFFECT_SAMPLE_OFFSET ? 3 : 1);
        }
    }
    return notes;
}

static void read_pattern(const module *song, rd_reader *in, unsigned id) {
    uint16_t size = rd_u16le(in);
    unsigned rows = rd_u8(in);
    rd_skip(in, 1); /* the channels */
    if (size < PATTERN_HEADER_SIZE) {
        rd_fail(in, RD_CORRUPT, "pattern %u is smaller than its own header", id);
        return;
    }
    rd_reader events = rd_take(in, size - PATTERN_HEADER_SIZE);
    uint32_t notes = 0;
    for (unsigned row = 0; row < rows; row++) {
        notes += count_row_notes(&events);
    }
    if (rd_ok(in)) {
        music_add_pattern(song, id, rows, notes);
    }
}

static void read_sample(module *song, const rd_reader *file, rd_reader header) {
    rd_seek(&header, SAMPLE_NAME_AT);
    module_sample sample = {.name = music_read_name(&header, SAMPLE_NAME_SIZE)};
    uint32_t data_offset = rd_u32le(&header);
    rd_seek(&header, SAMPLE_NUMBER_AT);
    sample.number = rd_u16le(&header);
    uint8_t flags = rd_u8(&header);
    sample.loops = flags & LOOPS;
    sample.is_unsigned = flags & IS_UNSIGNED;
    sample.is_plain = flags & IS_PLAIN;
    sample.length = rd_u32le(&header);
    sample.loop_start = rd_u32le(&header);
    sample.loop_end = rd_u32le(&header);
    rd_skip(&header, 1); /* the finetune */
    sample.volume = rd_u8(&header);
    sample.rate = rd_u16le(&header);
    if (sample.length == 0) {
        return;
    }
    if (flags & IS_16_BIT) {
        rd_damage(&header, RD_UNSUPPORTED, "sample %u has 16 bits and is left out", sample.number);
        return;
    }
    rd_reader data = rd_at(file, data_offset);
    music_save_sample(song, &sample, &data);
    rd_extent(data.job, rd_tell(&data));
}

/* No artifact shows the pan table or the comment, but either may be what ends the file. */
static void account_for_extras(const rd_reader *file, table pans, uint32_t comment_offset) {
    rd_extent(file->job, (uint64_t)pans.offset + pans.count);
    if (comment_offset != 0 && comment_offset + (uint64_t)sizeof(uint16_t) <= rd_size(file)) {
        rd_reader comment = rd_at(file, comment_offset);
        uint16_t size = rd_u16le(&comment);
        rd_extent(file->job, rd_tell(&comment) + size);
    }
}

void music_read_psm16(module *song, rd_reader *in) {
    song->title = music_read_name(in, TITLE_SIZE);
    rd_seek(in, SPEED_AT);
    song->chosen.speed = rd_u8(in);
    song->chosen.tempo = rd_u8(in);
    rd_seek(in, COUNTS_AT);
    table orders = {.count = rd_u16le(in)};
    table patterns = {.count = rd_u16le(in)};
    table samples = {.count = rd_u16le(in)};
    rd_seek(in, CHANNELS_AT);
    song->chosen.channels = rd_u16le(in);
    orders.offset = rd_u32le(in);
    table pans = {.count = (uint16_t)song->chosen.channels, .offset = rd_u32le(in)};
    patterns.offset = rd_u32le(in);
    samples.offset = rd_u32le(in);
    account_for_extras(in, pans, rd_u32le(in));

    read_orders(song, in, orders);
    rd_seek(in, patterns.offset);
    for (unsigned id = 0; id < patterns.count && rd_ok(in); id++) {
        read_pattern(song, in, id);
    }
    rd_extent(in->job, rd_tell(in));
    rd_seek(in, samples.offset);
    for (unsigned i = 0; i < samples.count && rd_ok(in); i++) {
        read_sample(song, in, rd_take(in, SAMPLE_HEADER_SIZE));
    }
    rd_extent(in->job, rd_tell(in));
}
