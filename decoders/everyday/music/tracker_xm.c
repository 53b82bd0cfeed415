/* Measures FastTracker 2's XM: patterns and then instruments in a row, each with its size. */
#include "music/tracker_sizes.h"

enum { VERSION_AT = 58, VERSION = 0x0104 };
enum { ORDERS_MAX = 256, CHANNELS_MAX = 128, PATTERNS_MAX = 256, INSTRUMENTS_MAX = 256 };
enum { ROWS_MAX = 1024 };
enum { SAMPLE_COUNT_AT = 27, SAMPLES_MAX = 32, SAMPLE_HEADER_SIZE = 40, SAMPLE_PACKING_AT = 17 };
enum { MODPLUG_ADPCM = 0xAD };

/* Every header starts with its own size. */
static rd_reader take_header(rd_reader *in) {
    rd_reader ahead = *in;
    rd_reader header = rd_take(in, rd_u32le(&ahead));
    rd_skip(&header, sizeof(uint32_t));
    return header;
}

static bool skip_pattern(rd_reader *in) {
    rd_reader header = take_header(in);
    bool is_valid = rd_u8(&header) == 0 && rd_u16le(&header) <= ROWS_MAX;
    return is_valid && rd_skip(in, rd_u16le(&header));
}

static unsigned read_sample_count(rd_reader *in) {
    rd_reader header = take_header(in);
    if (rd_size(&header) < SAMPLE_COUNT_AT + sizeof(uint16_t)) {
        return 0; /* packers cut an empty instrument short */
    }
    rd_seek(&header, SAMPLE_COUNT_AT);
    return rd_u16le(&header);
}

static bool skip_samples(rd_reader *in, unsigned count) {
    uint64_t data_size = 0;
    for (unsigned i = 0; i < count; i++) {
        rd_reader sample = rd_take(in, SAMPLE_HEADER_SIZE);
        uint64_t size = rd_u32le(&sample);
        rd_seek(&sample, SAMPLE_PACKING_AT);
        data_size += rd_u8(&sample) == MODPLUG_ADPCM ? modplug_adpcm_size(size) : size;
    }
    return rd_skip(in, data_size);
}

/* Packers also drop the empty instruments at the end, and leave the count as it was. */
static bool skip_instruments(rd_reader *in, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        unsigned samples = read_sample_count(in);
        if (samples > SAMPLES_MAX || !skip_samples(in, samples)) {
            return false;
        }
        if (samples == 0 && rd_left(in) < sizeof(uint32_t)) {
            break;
        }
    }
    return true;
}

uint64_t music_xm_size(rd_reader in) {
    rd_seek(&in, VERSION_AT);
    if (rd_u16le(&in) != VERSION) {
        return 0;
    }
    rd_reader header = take_header(&in);
    unsigned orders = rd_u16le(&header);
    rd_skip(&header, sizeof(uint16_t)); /* where it restarts */
    unsigned channels = rd_u16le(&header);
    unsigned patterns = rd_u16le(&header);
    unsigned instruments = rd_u16le(&header);
    bool is_valid = orders <= ORDERS_MAX && channels > 0 && channels <= CHANNELS_MAX &&
                    patterns > 0 && patterns <= PATTERNS_MAX && instruments <= INSTRUMENTS_MAX;
    for (unsigned i = 0; i < patterns && is_valid; i++) {
        is_valid = skip_pattern(&in);
    }
    return is_valid && skip_instruments(&in, instruments) ? rd_tell(&in) : 0;
}
