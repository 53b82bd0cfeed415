/* Measures the modules whose header fixes the size of every part: MOD and MTM. */
#include "music/tracker_sizes.h"

enum { ORDERS = 128, ROWS = 64, VOLUME_MAX = 64, CHANNELS_MAX = 32, SAMPLE_NAME_SIZE = 22 };

static uint8_t read_highest_order(rd_reader *in) {
    uint8_t highest = 0;
    for (int i = 0; i < ORDERS; i++) {
        highest = (uint8_t)rd_max(highest, rd_u8(in));
    }
    return highest;
}

/* ---- ProTracker's MOD and its kin ----------------------------------------------------------- */

enum { MOD_TITLE_SIZE = 20, MOD_SAMPLES = 31, MOD_FINETUNES = 16 };
enum { MOD_CELL_SIZE = 4, MOD_CELL_SAMPLES_END = 0x20 };

/* 0 if the tag is none. */
static unsigned mod_channels(const char *tag) {
    if (rd_name_matches(tag, "M.K.") || rd_name_matches(tag, "M!K!") ||
        rd_name_matches(tag, "M&K!") || rd_name_matches(tag, "FLT4")) {
        return 4;
    }
    if (rd_name_matches(tag, "FLT8")) {
        return 8;
    }
    if (rd_name_matches(tag, "#CHN")) {
        return (unsigned)(tag[0] - '0');
    }
    return rd_name_matches(tag, "##CH") ? (unsigned)(10 * (tag[0] - '0') + tag[1] - '0') : 0;
}

/* False if a header is invalid, or all are empty. */
static bool read_mod_samples(rd_reader *in, uint16_t words[MOD_SAMPLES]) {
    bool has_any = false;
    for (int i = 0; i < MOD_SAMPLES; i++) {
        rd_skip(in, SAMPLE_NAME_SIZE);
        words[i] = rd_u16be(in);
        has_any = has_any || words[i] > 0;
        uint8_t finetune = rd_u8(in);
        if (finetune >= MOD_FINETUNES || rd_u8(in) > VOLUME_MAX) {
            return false;
        }
        rd_skip(in, 2 * sizeof(uint16_t)); /* the loop */
    }
    return has_any;
}

/* ProTracker gives an empty sample the size of one word, which a file need not end with. */
static bool skip_mod_samples(rd_reader *in, const uint16_t words[MOD_SAMPLES]) {
    for (int i = 0; i < MOD_SAMPLES; i++) {
        uint64_t size = words[i] * sizeof(uint16_t);
        if (words[i] <= 1) {
            rd_skip(in, rd_min(size, rd_left(in)));
        } else {
            rd_skip(in, rd_accept(in, RD_LITERAL("ADPCM")) ? modplug_adpcm_size(size) : size);
        }
    }
    return rd_ok(in);
}

/* A cell starts with the high nibble of its sample's number. */
static bool skip_mod_cells(rd_reader *in, unsigned count) {
    for (unsigned i = 0; i < count && rd_ok(in); i++) {
        if (*rd_field(in, MOD_CELL_SIZE) >= MOD_CELL_SAMPLES_END) {
            return false;
        }
    }
    return rd_ok(in);
}

/* Alien Carnage keeps a sample in 4 bits: its files hold whole patterns, and a byte for each word.
 * Samples that are a whole number of patterns long leave that in doubt. */
static bool has_halved_samples(uint64_t room, const uint16_t words[MOD_SAMPLES],
                               uint64_t pattern_size, unsigned pattern_count) {
    uint64_t halved = 0;
    for (int i = 0; i < MOD_SAMPLES; i++) {
        halved += words[i];
    }
    return room > halved && halved % pattern_size != 0 && (room - halved) % pattern_size == 0 &&
           room - halved <= pattern_count * pattern_size;
}

uint64_t music_mod_size(rd_reader in) {
    rd_skip(&in, MOD_TITLE_SIZE);
    uint16_t sample_words[MOD_SAMPLES];
    bool has_samples = read_mod_samples(&in, sample_words);
    unsigned order_count = rd_u8(&in);
    if (!has_samples || order_count == 0 || order_count > ORDERS) {
        return 0;
    }
    rd_skip(&in, 1); /* where it restarts */
    unsigned last_pattern = read_highest_order(&in);
    char tag[MOD_TAG_SIZE + 1] = {0};
    rd_bytes(&in, tag, MOD_TAG_SIZE);
    unsigned channels = mod_channels(tag);
    if (channels == 0 || channels > CHANNELS_MAX || last_pattern >= ORDERS) {
        return 0;
    }
    if (rd_name_matches(tag, "FLT8")) {
        last_pattern /= 2; /* StarTrekker numbers the halves of its patterns */
    }
    uint64_t pattern_size = (uint64_t)ROWS * channels * MOD_CELL_SIZE;
    if (has_halved_samples(rd_left(&in), sample_words, pattern_size, last_pattern + 1)) {
        rd_fail(&in, RD_UNSUPPORTED,
                "the samples are packed to half their size, and play as noise");
        return 0;
    }
    bool is_whole = skip_mod_cells(&in, (last_pattern + 1) * ROWS * channels) &&
                    skip_mod_samples(&in, sample_words);
    return is_whole ? rd_tell(&in) : 0;
}

/* ---- MultiTracker's MTM --------------------------------------------------------------------- */

enum { MTM_COUNTS_AT = 24, MTM_SAMPLES_AT = 66, MTM_TRACK_SIZE = 3 * ROWS };

uint64_t music_mtm_size(rd_reader in) {
    rd_seek(&in, MTM_COUNTS_AT);
    uint64_t tracks = rd_u16le(&in);
    uint64_t patterns = rd_u8(&in) + 1u;
    unsigned last_order = rd_u8(&in);
    uint64_t comment_size = rd_u16le(&in);
    unsigned samples = rd_u8(&in);
    rd_skip(&in, 1);
    unsigned rows = rd_u8(&in);
    unsigned channels = rd_u8(&in);
    bool is_valid = tracks > 0 && last_order < ORDERS && samples > 0 && rows <= ROWS &&
                    channels > 0 && channels <= CHANNELS_MAX;
    rd_seek(&in, MTM_SAMPLES_AT);
    uint64_t samples_size = 0;
    for (unsigned i = 0; i < samples && is_valid; i++) {
        rd_skip(&in, SAMPLE_NAME_SIZE);
        samples_size += rd_u32le(&in);
        rd_skip(&in, 2 * sizeof(uint32_t) + 1); /* the loop and the finetune */
        is_valid = rd_u8(&in) <= VOLUME_MAX;
        rd_skip(&in, 1);
    }
    rd_skip(&in, ORDERS + tracks * MTM_TRACK_SIZE);
    rd_skip(&in, patterns * CHANNELS_MAX * sizeof(uint16_t) + comment_size + samples_size);
    return is_valid && rd_ok(&in) ? rd_tell(&in) : 0;
}
