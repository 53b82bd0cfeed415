/* Flashback's GLOBAL.FIB: a count, rows of an offset and a size, and sounds in Fibonacci deltas. */
#include "shared/directory.h"
#include "shared/sound.h"

enum { ROW_SIZE = 6, RATE = 6000 };

static const directory_layout layout = {
    .row_size = ROW_SIZE, .offset = {0, 4}, .stored_size = {4, 2}};

static rd_grade probe(const rd_glimpse *file) {
    return rd_name_matches(file->name, "GLOBAL.FIB") ? RD_BY_NAME : RD_NO;
}

static directory open_table(rd_job *job) {
    rd_reader in = rd_input(job);
    uint32_t count = rd_u16le(&in);
    return directory_take(&layout, &in, count, 0);
}

static bool confirm(rd_job *job) {
    return directory_confirm(open_table(job), 0);
}

/* The level runs on beyond a byte's range; only the sample is clipped. */
static uint8_t sample_of(int level) {
    int clipped = level < INT8_MIN ? INT8_MIN : level;
    return (uint8_t)((clipped > INT8_MAX ? INT8_MAX : clipped) + SAMPLE_SIGN_BIT);
}

/* A signed sample, and then two steps to a byte, the first in the high bits. */
static void save_sound(rd_reader *in, uint32_t number) {
    static const int steps[] = {-34, -21, -13, -8, -5, -3, -2, -1, 0, 1, 2, 3, 5, 8, 13, 21};
    int level = (rd_u8(in) ^ SAMPLE_SIGN_BIT) - SAMPLE_SIGN_BIT;
    rd_begin_sound(in->job, sound_mono8(RATE), "sounds/%02u.wav", number);
    rd_fill(in->job, sample_of(level), 1);
    while (rd_more(in)) {
        uint8_t samples[1024];
        rd_span pairs = rd_chunk(in, sizeof samples / 2);
        for (size_t i = 0; i < 2 * pairs.size; i++) {
            level += steps[pairs.data[i / 2] >> (i % 2 == 0 ? 4 : 0) & 0xF];
            samples[i] = sample_of(level);
        }
        rd_write(in->job, samples, 2 * pairs.size);
    }
    rd_end_if_ok(in);
}

static void decode(rd_job *job) {
    directory table = open_table(job);
    directory_entry entry;
    while (directory_next(&table, &entry)) {
        if (directory_accept(&table, &entry)) {
            rd_reader stored = rd_slice(&table.data, entry.offset, entry.stored_size);
            save_sound(&stored, entry.index);
        }
    }
}

RD_FORMAT(singles_flashback_sounds_format, .id = "flashback-sounds",
          .description = "Flashback sound effects",
          .recognition = "the name GLOBAL.FIB, and a whole table", .artifacts = "sounds/NN.wav",
          .probe = probe, .confirm = confirm, .decode = decode);
