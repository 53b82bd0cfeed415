/* Measures the rarer modules. These are never carved, so the player has vouched for each. */
#include "music/tracker_sizes.h"

/* The sum of a 32-bit field over a table of samples, which the reader passes. */
static uint64_t sum_lengths(rd_reader *in, unsigned count, size_t record_size, size_t length_at) {
    uint64_t sum = 0;
    for (unsigned i = 0; i < count && rd_ok(in); i++) {
        rd_reader record = rd_take(in, record_size);
        rd_skip(&record, length_at);
        sum += rd_u32le(&record);
    }
    return sum;
}

/* ---- Samples that follow the patterns ------------------------------------------------------- */

uint64_t music_669_size(rd_reader in) {
    enum { COUNTS_AT = 110, SAMPLES_AT = 497, SAMPLE_SIZE = 25, LENGTH_AT = 13, PATTERN = 1536 };
    rd_seek(&in, COUNTS_AT);
    unsigned samples = rd_u8(&in);
    uint64_t patterns = rd_u8(&in);
    rd_seek(&in, SAMPLES_AT);
    uint64_t samples_size = sum_lengths(&in, samples, SAMPLE_SIZE, LENGTH_AT);
    return rd_tell(&in) + patterns * PATTERN + samples_size;
}

uint64_t music_asylum_size(rd_reader in) {
    enum { COUNTS_AT = 34, SAMPLES_AT = 294, SLOTS = 64, SAMPLE_SIZE = 37, LENGTH_AT = 25 };
    enum { PATTERNS_AT = SAMPLES_AT + SLOTS * SAMPLE_SIZE, PATTERN = 2048 };
    rd_seek(&in, COUNTS_AT);
    unsigned samples = rd_u8(&in);
    uint64_t patterns = rd_u8(&in);
    rd_seek(&in, SAMPLES_AT);
    return PATTERNS_AT + patterns * PATTERN + sum_lengths(&in, samples, SAMPLE_SIZE, LENGTH_AT);
}

/* Samples that have the same number share their bytes, and number 0 has none. */
static uint64_t sum_amf_samples(rd_reader *in, unsigned count) {
    enum { SAMPLE_SIZE = 65, NUMBER_AT = 46 };
    bool is_counted[UINT8_MAX + 1] = {true};
    uint64_t sum = 0;
    for (unsigned i = 0; i < count && rd_ok(in); i++) {
        rd_reader record = rd_take(in, SAMPLE_SIZE);
        bool is_sample = rd_u8(&record) != 0;
        rd_seek(&record, NUMBER_AT);
        uint32_t number = rd_u32le(&record);
        if (is_sample && number <= count && !is_counted[number]) {
            is_counted[number] = true;
            sum += rd_u32le(&record);
        }
    }
    return sum;
}

/* The layout of versions before 1.3 is in dispute. */
uint64_t music_amf_size(rd_reader in) {
    enum { VERSION_AT = 3, COUNTS_AT = 36, ORDERS_AT = 75, OLDEST = 13, EVENT_SIZE = 3 };
    rd_seek(&in, VERSION_AT);
    unsigned version = rd_u8(&in);
    if (version < OLDEST) {
        return 0;
    }
    rd_seek(&in, COUNTS_AT);
    unsigned samples = rd_u8(&in);
    uint64_t orders = rd_u8(&in);
    unsigned tracks = rd_u16le(&in);
    unsigned words_an_order = rd_u8(&in) + (version > OLDEST ? 1U : 0U);
    rd_seek(&in, ORDERS_AT + orders * words_an_order * sizeof(uint16_t));
    uint64_t samples_size = sum_amf_samples(&in, samples);
    uint64_t stored_tracks = 0;
    for (unsigned i = 0; i < tracks && rd_ok(&in); i++) {
        stored_tracks = rd_max(stored_tracks, rd_u16le(&in));
    }
    for (uint64_t i = 0; i < stored_tracks && rd_ok(&in); i++) {
        rd_skip(&in, 1 + (uint64_t)rd_u16le(&in) * EVENT_SIZE);
    }
    return rd_tell(&in) + samples_size;
}

/* Each sample's header is followed by its bytes. */
static void skip_samples(rd_reader *in, unsigned count, size_t header_size, size_t length_at) {
    for (unsigned i = 0; i < count && rd_ok(in); i++) {
        rd_skip(in, sum_lengths(in, 1, header_size, length_at));
    }
}

uint64_t music_far_size(rd_reader in) {
    enum { HEADER_SIZE_AT = 47, TEXT_SIZE_AT = 96, ORDERS_SIZE = 259, PATTERNS = 256 };
    enum { MAP_SIZE = 8, SAMPLE_SIZE = 48, LENGTH_AT = 32 };
    rd_seek(&in, HEADER_SIZE_AT);
    uint64_t map_at = rd_u16le(&in);
    rd_seek(&in, TEXT_SIZE_AT);
    rd_skip(&in, rd_u16le(&in) + (uint64_t)ORDERS_SIZE);
    for (unsigned i = 0; i < PATTERNS; i++) {
        map_at += rd_u16le(&in);
    }
    rd_seek(&in, map_at);
    unsigned samples = 0;
    for (unsigned i = 0; i < MAP_SIZE; i++) {
        for (unsigned bits = rd_u8(&in); bits != 0; bits &= bits - 1) {
            samples++;
        }
    }
    skip_samples(&in, samples, SAMPLE_SIZE, LENGTH_AT);
    return rd_tell(&in);
}

uint64_t music_orpheus_size(rd_reader in) {
    enum { COUNTS_AT = 34, PATTERNS_AT = 832, INSTRUMENT_SIZE = 384, SAMPLE_COUNT_AT = 378 };
    enum { SAMPLE_SIZE = 64, LENGTH_AT = 16 };
    rd_seek(&in, COUNTS_AT);
    unsigned patterns = rd_u16le(&in);
    unsigned instruments = rd_u16le(&in);
    rd_seek(&in, PATTERNS_AT);
    for (unsigned i = 0; i < patterns && rd_ok(&in); i++) {
        rd_skip(&in, rd_max(rd_u16le(&in), sizeof(uint16_t)) - sizeof(uint16_t));
    }
    for (unsigned i = 0; i < instruments && rd_ok(&in); i++) {
        rd_reader instrument = rd_take(&in, INSTRUMENT_SIZE);
        rd_skip(&instrument, SAMPLE_COUNT_AT);
        skip_samples(&in, rd_u16le(&instrument), SAMPLE_SIZE, LENGTH_AT);
    }
    return rd_tell(&in);
}

/* A sample states its start and end in the sound card's memory, in frames. */
static uint64_t sum_ult_samples(rd_reader *in, size_t record_size) {
    enum { START_AT = 52, IS_WIDE = 4 };
    uint64_t sum = 0;
    for (unsigned count = rd_u8(in); count > 0 && rd_ok(in); count--) {
        rd_reader record = rd_take(in, record_size);
        rd_skip(&record, START_AT);
        uint32_t start = rd_u32le(&record);
        uint64_t frames = rd_max(rd_u32le(&record), start) - start;
        rd_skip(&record, 1); /* the volume */
        sum += rd_u8(&record) & IS_WIDE ? 2 * frames : frames;
    }
    return sum;
}

static void skip_ult_track(rd_reader *in) {
    enum { ROWS = 64, REPEAT = 0xFC, EVENT_SIZE = 5 };
    for (unsigned row = 0; row < ROWS && rd_ok(in);) {
        bool is_repeat = rd_u8(in) == REPEAT;
        unsigned count = is_repeat ? rd_u8(in) : 1;
        rd_skip(in, is_repeat ? EVENT_SIZE : EVENT_SIZE - 1);
        row += count > 0 ? count : ROWS;
    }
}

uint64_t music_ult_size(rd_reader in) {
    enum { VERSION_AT = 14, TEXT_AT = 47, LINE = 32, OLD_SAMPLE = 64, SAMPLE = 66, ORDERS = 256 };
    rd_seek(&in, VERSION_AT);
    unsigned version = rd_u8(&in);
    rd_seek(&in, TEXT_AT);
    rd_skip(&in, (uint64_t)rd_u8(&in) * LINE);
    uint64_t samples_size = sum_ult_samples(&in, version >= '4' ? SAMPLE : OLD_SAMPLE);
    rd_skip(&in, ORDERS);
    unsigned channels = rd_u8(&in) + 1U;
    unsigned patterns = rd_u8(&in) + 1U;
    rd_skip(&in, version >= '3' ? channels : 0); /* their panning */
    for (unsigned i = 0; i < channels * patterns && rd_ok(&in); i++) {
        skip_ult_track(&in);
    }
    return rd_tell(&in) + samples_size;
}

/* ---- Samples that are pointed at ------------------------------------------------------------ */

uint64_t music_gdm_size(rd_reader in) {
    enum { POINTERS_AT = 128, SAMPLE_SIZE = 62, LENGTH_AT = 45 };
    rd_seek(&in, POINTERS_AT);
    uint32_t headers_at = rd_u32le(&in);
    uint32_t samples_at = rd_u32le(&in);
    unsigned samples = rd_u8(&in) + 1U;
    rd_seek(&in, headers_at);
    return samples_at + sum_lengths(&in, samples, SAMPLE_SIZE, LENGTH_AT);
}

uint64_t music_ptm_size(rd_reader in) {
    enum { COUNT_AT = 34, SAMPLES_AT = 608, SAMPLE_SIZE = 80, OFFSET_AT = 18, TYPE = 3, PCM = 1 };
    rd_seek(&in, COUNT_AT);
    unsigned samples = rd_u16le(&in);
    rd_seek(&in, SAMPLES_AT);
    uint64_t end = 0;
    for (unsigned i = 0; i < samples && rd_ok(&in); i++) {
        rd_reader record = rd_take(&in, SAMPLE_SIZE);
        bool is_pcm = (rd_u8(&record) & TYPE) == PCM;
        rd_seek(&record, OFFSET_AT);
        uint64_t offset = rd_u32le(&record);
        uint32_t length = rd_u32le(&record);
        end = is_pcm && length > 0 ? rd_max(end, offset + length) : end;
    }
    return end;
}

/* A sample without volume is not stored. */
uint64_t music_stm_size(rd_reader in) {
    enum { SAMPLES_AT = 48, SAMPLES = 31, SAMPLE_SIZE = 32, PLACE_AT = 14, VOLUME_AT = 22 };
    enum { PARAGRAPH = 16 };
    rd_seek(&in, SAMPLES_AT);
    uint64_t end = 0;
    for (unsigned i = 0; i < SAMPLES; i++) {
        rd_reader record = rd_take(&in, SAMPLE_SIZE);
        rd_seek(&record, PLACE_AT);
        uint64_t offset = (uint64_t)rd_u16le(&record) * PARAGRAPH;
        unsigned length = rd_u16le(&record);
        rd_seek(&record, VOLUME_AT);
        end = length > 1 && rd_u8(&record) > 0 ? rd_max(end, offset + length) : end;
    }
    return end;
}

uint64_t music_med_size(rd_reader in) {
    rd_skip(&in, sizeof "MMD0" - 1);
    return rd_u32be(&in);
}

/* ---- Chunks --------------------------------------------------------------------------------- */

/* Whatever does not start with a capital is no chunk, but padding or a tail. */
static uint64_t end_of_chunks(rd_reader in, size_t start, size_t tag_size, bool is_big_endian) {
    rd_seek(&in, start);
    while (rd_more(&in) && (uint8_t)(*rd_window(&in, 1).data - 'A') <= 'Z' - 'A') {
        rd_skip(&in, tag_size);
        rd_skip(&in, is_big_endian ? rd_u32be(&in) : rd_u32le(&in));
    }
    return rd_tell(&in);
}

uint64_t music_iff_size(rd_reader in) {
    enum { HEADER_SIZE = 8, TAG_SIZE = 4 };
    return end_of_chunks(in, HEADER_SIZE, TAG_SIZE, true);
}

uint64_t music_dsm_size(rd_reader in) {
    enum { HEADER_SIZE = 12, TAG_SIZE = 4 };
    return end_of_chunks(in, HEADER_SIZE, TAG_SIZE, false);
}

uint64_t music_mdl_size(rd_reader in) {
    enum { HEADER_SIZE = 5, TAG_SIZE = 2 };
    return end_of_chunks(in, HEADER_SIZE, TAG_SIZE, false);
}
