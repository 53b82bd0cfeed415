#include "singles/ewj_block.h"

#define SIGNATURE "MG!2"

enum { WORD = 4, HEADER_SIZE = 3 * WORD, KINDS = 4, RANGES = 3, EXTRA_BITS_MAX = 16 };
enum { IS_EVEN = 0x8000, SHORTEST_COPY = 2, LENGTH_IN_3_BITS = 4, LENGTH_IN_A_BYTE = 5 };

/* A number is one of three ranges and then some bits. Both depend on the kind of the copy, which
 * is its length less 2, up to 3. */
typedef struct number_code {
    uint16_t bases[RANGES][KINDS];
    uint8_t widths[RANGES][KINDS];
} number_code;

static const number_code literal_counts = {{{0}, {2, 2, 2, 2}, {6, 10, 10, 18}},
                                           {{1, 1, 1, 1}, {2, 3, 3, 4}, {4, 5, 7, 14}}};

typedef struct stream {
    const uint8_t *bytes;
    size_t left;
    uint8_t bits; /* highest first, and then a 1 that marks their end */
    bool is_overrun;
} stream;

static uint8_t next_byte(stream *in) {
    in->is_overrun |= in->left == 0;
    return in->left > 0 ? in->bytes[--in->left] : 0;
}

static unsigned next_bits(stream *in, unsigned count) {
    unsigned number = 0;
    for (; count > 0; count--) {
        unsigned shifted = (unsigned)in->bits << 1;
        if ((uint8_t)shifted == 0) {
            shifted = (unsigned)next_byte(in) << 1 | 1;
        }
        in->bits = (uint8_t)shifted;
        number = number << 1 | shifted >> 8;
    }
    return number;
}

static unsigned count_ones(stream *in, unsigned most) {
    unsigned count = 0;
    while (count < most && next_bits(in, 1) != 0) {
        count++;
    }
    return count;
}

static size_t next_number(stream *in, const number_code *code, size_t kind) {
    unsigned range = count_ones(in, RANGES - 1);
    return code->bases[range][kind] + next_bits(in, code->widths[range][kind]);
}

static size_t next_length(stream *in, unsigned ones) {
    if (ones == LENGTH_IN_A_BYTE) {
        return next_byte(in);
    }
    return SHORTEST_COPY + ones + (ones == LENGTH_IN_3_BITS ? next_bits(in, 3) : 0);
}

/* Whether the stream and the output are used up together. */
static bool explode(stream in, const number_code *distances, size_t literals, uint8_t *plain,
                    size_t size) {
    size_t room = size;
    while (!in.is_overrun && literals <= rd_min(room, in.left)) {
        room -= literals;
        in.left -= literals;
        memcpy(plain + room, in.bytes + in.left, literals);
        if (room == 0) {
            return in.left == 0;
        }
        unsigned ones = count_ones(&in, LENGTH_IN_A_BYTE);
        size_t kind = (size_t)rd_min(ones, KINDS - 1);
        size_t length = next_length(&in, ones);
        literals = next_number(&in, &literal_counts, kind);
        size_t distance = next_number(&in, distances, kind) + 1;
        if (length > room || distance > size - room) {
            return false;
        }
        for (; length > 0; length--) {
            room--;
            plain[room] = plain[room + distance];
        }
    }
    return false;
}

static number_code read_distance_code(rd_reader *in) {
    number_code code = {0};
    for (size_t i = KINDS; i < (size_t)RANGES * KINDS; i++) {
        code.bases[i / KINDS][i % KINDS] = rd_u16le(in);
    }
    for (size_t i = 0; i < (size_t)RANGES * KINDS; i++) {
        code.widths[i / KINDS][i % KINDS] = (uint8_t)rd_min(rd_u8(in), EXTRA_BITS_MAX);
    }
    return code;
}

size_t singles_unpack_ewj_block(rd_reader *in, uint8_t *plain) {
    bool has_signature = rd_accept(in, RD_LITERAL(SIGNATURE));
    uint32_t size = rd_u32le(in);
    uint32_t packed_size = rd_u32le(in);
    if (!has_signature || size > EWJ_BLOCK_SIZE || packed_size < HEADER_SIZE ||
        packed_size > EWJ_PACKED_MAX) {
        rd_fail(in, RD_CORRUPT, "a block has no valid " SIGNATURE " header");
    }
    uint8_t *packed = rd_ok(in) ? rd_allocate(in->job, packed_size) : NULL;
    if (packed == NULL) {
        return 0;
    }
    /* The header has displaced the stream's first three words, which follow it in reverse. */
    rd_bytes(in, packed + HEADER_SIZE, packed_size - HEADER_SIZE);
    for (size_t end = HEADER_SIZE; end > 0; end -= WORD) {
        rd_bytes(in, packed + end - WORD, WORD);
    }
    uint32_t literals = rd_u32le(in);
    unsigned state = rd_u16le(in);
    stream bits = {packed, packed_size - (state & IS_EVEN ? 0 : 1), .bits = (uint8_t)state};
    number_code distances = read_distance_code(in);
    if (!explode(bits, &distances, literals, plain, size)) {
        rd_fail(in, RD_CORRUPT, "a block does not unpack to its size");
    }
    rd_release(in->job, packed);
    return rd_ok(in) ? size : 0;
}
