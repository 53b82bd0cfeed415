/* The coding of ProPack's early versions. It reads the packed bytes from the last one backwards
 * and fills the output from its end, so both are whole in memory. It has no CRC. */
#include "dos/rnc_codings.h"

enum { METHOD1_DISTANCE_BITS = 12, METHOD1_LENGTH_BITS = 10, UNREAD_MAX = 1 };

typedef struct old_stream {
    const uint8_t *packed;
    size_t packed_left;
    bool is_overrun;
    uint32_t bits;
    unsigned bit_count;
    unsigned distance_bits, length_bits; /* of the longest fields */
    rd_span run_widths;

    uint8_t *out; /* may be NULL */
    size_t size, out_left;
} old_stream;

static const uint8_t method1_run_widths[] = {1, 1, 2, 2, 3, 10};
static const uint8_t method2_run_widths[] = {1, 1, 1,  2,  3,  4,  5,  6,  7,
                                             8, 9, 10, 11, 12, 13, 14, 15, 16};

static inline uint8_t read_byte(old_stream *stream) {
    if (stream->packed_left == 0) {
        stream->is_overrun = true;
        return 0;
    }
    return stream->packed[--stream->packed_left];
}

static inline uint32_t read_bits(old_stream *stream, unsigned width) {
    while (stream->bit_count < width) {
        stream->bits = stream->bits << 8 | read_byte(stream);
        stream->bit_count += 8;
    }
    stream->bit_count -= width;
    return stream->bits >> stream->bit_count & ((UINT32_C(1) << width) - 1);
}

/* The number of ones before a zero, or `most`. */
static inline unsigned read_ones(old_stream *stream, unsigned most) {
    unsigned ones = 0;
    while (ones < most && read_bits(stream, 1) == 1) {
        ones++;
    }
    return ones;
}

static void read_parameters(old_stream *stream, unsigned method) {
    if (method == 1) {
        stream->distance_bits = METHOD1_DISTANCE_BITS;
        stream->length_bits = METHOD1_LENGTH_BITS;
        stream->run_widths = (rd_span){method1_run_widths, sizeof method1_run_widths};
    } else {
        unsigned widths = read_byte(stream) + 1U;
        stream->distance_bits = widths & 0x0F;
        stream->length_bits = (widths >> 4) + 1;
        stream->run_widths = (rd_span){method2_run_widths, sizeof method2_run_widths};
    }
}

/* The first byte of bits is not full: its lowest set bit marks their end. */
static bool read_first_bits(old_stream *stream) {
    uint8_t first = read_byte(stream);
    if (first == 0) {
        return false;
    }
    unsigned unused = (unsigned)__builtin_ctz(first) + 1;
    stream->bits = (uint32_t)first >> unused;
    stream->bit_count = 8 - unused;
    return true;
}

static size_t read_run_size(old_stream *stream) {
    size_t size = 0;
    for (size_t i = 0; i < stream->run_widths.size; i++) {
        unsigned width = stream->run_widths.data[i];
        uint32_t field = read_bits(stream, width);
        size += field;
        if (field + 1 != UINT32_C(1) << width) {
            break;
        }
    }
    return size;
}

static size_t read_length(old_stream *stream) {
    static const uint8_t bases[] = {2, 3, 4, 6, 10};
    const unsigned widths[] = {0, 0, 1, 2, stream->length_bits};
    unsigned rank = read_ones(stream, RD_COUNT(bases) - 1);
    return bases[rank] + read_bits(stream, widths[rank]);
}

/* The field counts from the match's far end, and 0 repeats one byte. */
static size_t read_distance(old_stream *stream, size_t length) {
    static const uint16_t bases[][3] = {{32, 0, 288}, {0, 64}};
    const unsigned widths[][3] = {{8, 5, stream->distance_bits}, {6, 9}};
    bool is_pair = length == 2;
    unsigned rank = read_ones(stream, is_pair ? 1 : 2);
    size_t gap = bases[is_pair][rank] + read_bits(stream, widths[is_pair][rank]);
    return gap == 0 ? 1 : gap + length - 1;
}

static bool copy_run(old_stream *stream) {
    size_t size = read_run_size(stream);
    if (size > stream->packed_left || size > stream->out_left) {
        return false;
    }
    stream->packed_left -= size;
    stream->out_left -= size;
    if (stream->out != NULL) {
        memcpy(stream->out + stream->out_left, stream->packed + stream->packed_left, size);
    }
    return !stream->is_overrun;
}

static bool copy_match(old_stream *stream) {
    size_t length = read_length(stream);
    size_t distance = read_distance(stream, length);
    if (length > stream->out_left || distance > stream->size - stream->out_left) {
        return false;
    }
    stream->out_left -= length;
    if (stream->out == NULL) {
        return true;
    }
    uint8_t *out = stream->out + stream->out_left;
    if (distance == 1) {
        memset(out, out[length], length);
    } else {
        memcpy(out, out + distance, length); /* no other distance is below its length */
    }
    return true;
}

bool dos_rnc_unpack_old(rd_span packed, unsigned method, uint8_t *out, size_t size) {
    old_stream stream = {.packed = packed.data,
                         .packed_left = packed.size,
                         .out = out,
                         .size = size,
                         .out_left = size};
    read_parameters(&stream, method);
    bool is_valid = read_first_bits(&stream) && copy_run(&stream);
    while (is_valid && stream.out_left > 0) {
        is_valid = copy_match(&stream) && copy_run(&stream);
    }
    return is_valid && stream.packed_left <= UNREAD_MAX;
}
