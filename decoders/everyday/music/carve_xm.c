/* Carves FastTracker 2's XM: patterns and then instruments in a row, each with its size. */
#include <retrodec/plugin.h>

enum { VERSION_AT = 58, VERSION = 0x0104 };
enum { ORDERS_MAX = 256, CHANNELS_MAX = 128, PATTERNS_MAX = 256, INSTRUMENTS_MAX = 256 };
enum { ROWS_MAX = 1024 };
enum { SAMPLE_COUNT_AT = 27, SAMPLES_MAX = 32, SAMPLE_HEADER_SIZE = 40, SAMPLE_PACKING_AT = 17 };
enum { MODPLUG_ADPCM = 0xAD, ADPCM_TABLE_SIZE = 16 };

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

static bool skip_instrument(rd_reader *in) {
    rd_reader header = take_header(in);
    if (rd_size(&header) < SAMPLE_COUNT_AT + sizeof(uint16_t)) {
        return rd_ok(in); /* packers cut an empty instrument short */
    }
    rd_seek(&header, SAMPLE_COUNT_AT);
    unsigned count = rd_u16le(&header);
    if (count > SAMPLES_MAX) {
        return false;
    }
    uint64_t data_size = 0;
    for (unsigned i = 0; i < count; i++) {
        rd_reader sample = rd_take(in, SAMPLE_HEADER_SIZE);
        uint64_t size = rd_u32le(&sample);
        rd_seek(&sample, SAMPLE_PACKING_AT);
        data_size += rd_u8(&sample) == MODPLUG_ADPCM ? ADPCM_TABLE_SIZE + (size + 1) / 2 : size;
    }
    return rd_skip(in, data_size);
}

static uint64_t measure(rd_job *job, uint64_t offset) {
    rd_reader input = rd_input(job);
    rd_reader in = rd_from(&input, offset);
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
    for (unsigned i = 0; i < patterns + instruments && is_valid; i++) {
        is_valid = i < patterns ? skip_pattern(&in) : skip_instrument(&in);
    }
    return is_valid ? rd_tell(&in) : 0;
}

RD_CARVER(music_xm_carver, RD_SIGNATURE("Extended Module: "), .extension = "xm",
          .format = "tracker-module", .measure = measure);
