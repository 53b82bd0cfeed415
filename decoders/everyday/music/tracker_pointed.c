/* Measures the modules whose header points at their parts, S3M and IT: they end with the last. */
#include "music/tracker_sizes.h"

enum { COUNTS_AT = 32, PARTS_MAX = 256 };

/* Gives the offset at which a part and its data end, or fails the reader. */
typedef uint64_t part_measure(rd_reader part);

typedef struct pointer_table {
    rd_reader in;
    bool counts_paragraphs; /* in 16 bits; or else bytes, in 32 */
    uint64_t end;           /* of all parts so far */
} pointer_table;

enum { PARAGRAPH = 16 };

static void follow(pointer_table *table, unsigned count, part_measure *measure) {
    rd_reader *in = &table->in;
    for (unsigned i = 0; i < count && rd_ok(in); i++) {
        uint64_t at = table->counts_paragraphs ? (uint64_t)rd_u16le(in) * PARAGRAPH : rd_u32le(in);
        if (at != 0) {
            table->end = rd_max(table->end, measure(rd_at(in, at)));
        }
    }
}

static uint64_t refuse(const rd_reader *in) {
    rd_fail(in, RD_CORRUPT, "a part of the module is invalid");
    return 0;
}

/* ---- Scream Tracker 3 ----------------------------------------------------------------------- */

enum { S3M_TYPE_AT = 29, S3M_TYPE = 16, S3M_ORDERS_AT = 96, S3M_ROWS = 64 };
enum { S3M_INSTRUMENT_SIZE = 80, S3M_SAMPLED = 1, S3M_LAST_ADLIB_KIND = 7 };
enum { S3M_DATA_POINTER_AT = 13, S3M_PACKING_AT = 30, S3M_ADPCM = 4 };
enum { S3M_STEREO = 2, S3M_16_BIT = 4 };
enum { S3M_HAS_NOTE = 0x20, S3M_HAS_VOLUME = 0x40, S3M_HAS_EFFECT = 0x80 };

static uint64_t measure_s3m_instrument(rd_reader in) {
    rd_reader header = rd_take(&in, S3M_INSTRUMENT_SIZE);
    uint8_t kind = rd_u8(&header);
    if (kind != S3M_SAMPLED) {
        return kind <= S3M_LAST_ADLIB_KIND ? rd_tell(&in) : refuse(&in);
    }
    rd_seek(&header, S3M_DATA_POINTER_AT);
    uint64_t paragraph = (uint64_t)rd_u8(&header) << 16;
    paragraph |= rd_u16le(&header);
    uint64_t frames = rd_u32le(&header);
    rd_seek(&header, S3M_PACKING_AT);
    bool is_packed = rd_u8(&header) == S3M_ADPCM;
    uint8_t flags = rd_u8(&header);
    uint64_t size = frames * (flags & S3M_STEREO ? 2 : 1) * (flags & S3M_16_BIT ? 2 : 1);
    uint64_t data_end = paragraph * PARAGRAPH + (is_packed ? modplug_adpcm_size(frames) : size);
    return rd_max(rd_tell(&in), frames > 0 ? data_end : 0);
}

/* Trackers disagree on whether a pattern's size counts itself, so its rows are walked. */
static uint64_t measure_s3m_pattern(rd_reader in) {
    uint64_t size = rd_u16le(&in);
    uint64_t limit = rd_tell(&in) + size;
    for (unsigned row = 0; row < S3M_ROWS && rd_tell(&in) < limit && rd_ok(&in);) {
        uint8_t flags = rd_u8(&in);
        row += flags == 0;
        rd_skip(&in, (flags & S3M_HAS_NOTE ? 2u : 0u) + (flags & S3M_HAS_VOLUME ? 1u : 0u) +
                         (flags & S3M_HAS_EFFECT ? 2u : 0u));
    }
    return rd_tell(&in);
}

uint64_t music_s3m_size(rd_reader in) {
    rd_seek(&in, S3M_TYPE_AT);
    uint8_t type = rd_u8(&in);
    rd_seek(&in, COUNTS_AT);
    unsigned orders = rd_u16le(&in);
    unsigned instruments = rd_u16le(&in);
    unsigned patterns = rd_u16le(&in);
    if (type != S3M_TYPE || orders == 0 || patterns == 0 ||
        rd_max(orders, rd_max(instruments, patterns)) > PARTS_MAX) {
        return 0;
    }
    pointer_table table = {.in = rd_at(&in, S3M_ORDERS_AT + orders), .counts_paragraphs = true};
    follow(&table, instruments, measure_s3m_instrument);
    follow(&table, patterns, measure_s3m_pattern);
    return rd_ok(&in) && table.end > rd_tell(&table.in) ? table.end : 0;
}

/* ---- Impulse Tracker ------------------------------------------------------------------------ */

enum { IT_SPECIAL_AT = 46, IT_HAS_MESSAGE = 1, IT_MESSAGE_AT = 54, IT_ORDERS_AT = 192 };
enum { IT_INSTRUMENT_SIZE = 554, IT_PATTERN_HEADER_SIZE = 8, IT_ROWS_MAX = 1024 };
enum { IT_SAMPLE_SIZE = 80, IT_FLAGS_AT = 18, IT_CODING_AT = 46, IT_DATA_POINTER_AT = 72 };
enum { IT_HAS_DATA = 1, IT_16_BIT = 2, IT_STEREO = 4, IT_PACKED = 8, IT_ADPCM = 0xFF };
enum { IT_BLOCK_SIZE = 0x8000 /* unpacked */ };

static uint64_t measure_it_instrument(rd_reader in) {
    uint64_t end = rd_tell(&in) + IT_INSTRUMENT_SIZE;
    return rd_accept(&in, RD_LITERAL("IMPI")) ? end : refuse(&in);
}

static void skip_it_channel(rd_reader *data, uint64_t size, bool is_packed) {
    if (!is_packed) {
        rd_skip(data, size);
        return;
    }
    for (uint64_t done = 0; done < size && rd_ok(data); done += IT_BLOCK_SIZE) {
        rd_skip(data, rd_u16le(data));
    }
}

static uint64_t measure_it_sample(rd_reader in) {
    rd_reader header = rd_take(&in, IT_SAMPLE_SIZE);
    if (!rd_accept(&header, RD_LITERAL("IMPS"))) {
        return refuse(&in);
    }
    rd_seek(&header, IT_FLAGS_AT);
    uint8_t flags = rd_u8(&header);
    rd_seek(&header, IT_CODING_AT);
    bool is_adpcm = rd_u8(&header) == IT_ADPCM;
    rd_skip(&header, 1); /* the pan */
    uint64_t frames = rd_u32le(&header);
    if (!(flags & IT_HAS_DATA) || frames == 0) {
        return rd_tell(&in);
    }
    rd_seek(&header, IT_DATA_POINTER_AT);
    rd_reader data = rd_at(&in, rd_u32le(&header));
    uint64_t size = is_adpcm ? modplug_adpcm_size(frames) : frames * (flags & IT_16_BIT ? 2 : 1);
    skip_it_channel(&data, size, flags & IT_PACKED);
    if (flags & IT_STEREO) {
        skip_it_channel(&data, size, flags & IT_PACKED);
    }
    return rd_max(rd_tell(&in), rd_tell(&data));
}

static uint64_t measure_it_pattern(rd_reader in) {
    uint64_t end = rd_tell(&in) + IT_PATTERN_HEADER_SIZE;
    end += rd_u16le(&in);
    return rd_u16le(&in) <= IT_ROWS_MAX ? end : refuse(&in);
}

static uint64_t it_message_end(rd_reader in) {
    rd_seek(&in, IT_SPECIAL_AT);
    bool has_message = rd_u16le(&in) & IT_HAS_MESSAGE;
    rd_seek(&in, IT_MESSAGE_AT);
    uint64_t size = rd_u16le(&in);
    return has_message ? size + rd_u32le(&in) : 0;
}

uint64_t music_it_size(rd_reader in) {
    rd_seek(&in, COUNTS_AT);
    unsigned orders = rd_u16le(&in);
    unsigned instruments = rd_u16le(&in);
    unsigned samples = rd_u16le(&in);
    unsigned patterns = rd_u16le(&in);
    if (orders == 0 || samples == 0 || rd_max(instruments, rd_max(samples, patterns)) > PARTS_MAX) {
        return 0;
    }
    pointer_table table = {.in = rd_at(&in, IT_ORDERS_AT + orders)};
    follow(&table, instruments, measure_it_instrument);
    follow(&table, samples, measure_it_sample);
    follow(&table, patterns, measure_it_pattern);
    uint64_t end = rd_max(table.end, it_message_end(in));
    return rd_ok(&in) && table.end > rd_tell(&table.in) ? end : 0;
}
