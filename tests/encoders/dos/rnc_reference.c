#include "encoders/dos/rnc.h"

enum { SYMBOLS_MAX = 32, CODE_LENGTH_MAX = 15 };

typedef struct unpacker {
    const uint8_t *next;
    uint8_t *out;
    unsigned bits, bit_count;
} unpacker;

typedef struct code_table {
    unsigned counts[CODE_LENGTH_MAX + 1];
    unsigned symbols[SYMBOLS_MAX];
} code_table;

uint16_t rnc_reference_crc(const uint8_t *bytes, size_t size) {
    static uint16_t table[256];
    for (unsigned byte = 0; table[255] == 0; byte++) {
        unsigned entry = byte;
        for (unsigned bit = 0; bit < 8; bit++) {
            entry = entry >> 1 ^ (entry & 1 ? 0xA001 : 0);
        }
        table[byte] = (uint16_t)entry;
    }
    uint16_t crc = 0;
    for (size_t i = 0; i < size; i++) {
        crc = crc >> 8 ^ table[(crc ^ bytes[i]) & 0xFF];
    }
    return crc;
}

static void copy_run(unpacker *at, size_t size) {
    for (; size > 0; size--) {
        *at->out++ = *at->next++;
    }
}

static void copy_match(unpacker *at, size_t distance, size_t length) {
    for (; length > 0; length--, at->out++) {
        *at->out = *(at->out - distance);
    }
}

/* ---- Method 1 ------------------------------------------------------------------------------- */

static unsigned word_bits(unpacker *at, unsigned width) {
    unsigned value = 0;
    for (unsigned i = 0; i < width; i++, at->bit_count--, at->bits >>= 1) {
        if (at->bit_count == 0) {
            at->bits = rd_le16(at->next);
            at->bit_count = 16;
            at->next += 2;
        }
        value |= (at->bits & 1) << i;
    }
    return value;
}

static code_table read_table(unpacker *at) {
    code_table table = {0};
    unsigned lengths[SYMBOLS_MAX];
    unsigned count = word_bits(at, 5);
    for (unsigned symbol = 0; symbol < count; symbol++) {
        lengths[symbol] = word_bits(at, 4);
    }
    for (unsigned length = 1, place = 0; length <= CODE_LENGTH_MAX; length++) {
        for (unsigned symbol = 0; symbol < count; symbol++) {
            if (lengths[symbol] == length) {
                table.symbols[place++] = symbol;
                table.counts[length]++;
            }
        }
    }
    return table;
}

static size_t read_value(unpacker *at, const code_table *table) {
    const unsigned *symbols = table->symbols;
    unsigned rank = word_bits(at, 1);
    for (const unsigned *count = table->counts + 1; rank >= *count; count++) {
        symbols += *count;
        rank = 2 * (rank - *count) + word_bits(at, 1);
    }
    unsigned symbol = symbols[rank];
    return symbol < 2 ? symbol : (1U << (symbol - 1)) + word_bits(at, symbol - 1);
}

static void unpack_method1(unpacker *at, const uint8_t *end) {
    word_bits(at, 2);
    while (at->out < end) {
        code_table runs = read_table(at);
        code_table distances = read_table(at);
        code_table lengths = read_table(at);
        for (unsigned left = word_bits(at, 16); left > 0; left--) {
            copy_run(at, read_value(at, &runs));
            if (left > 1) {
                size_t distance = read_value(at, &distances) + 1;
                copy_match(at, distance, read_value(at, &lengths) + 2);
            }
        }
    }
}

/* ---- Method 2 ------------------------------------------------------------------------------- */

/* Appends bits to a number. */
static unsigned byte_bits(unpacker *at, unsigned number, unsigned width) {
    for (; width > 0; width--) {
        if (at->bit_count == 0) {
            at->bits = *at->next++;
            at->bit_count = 8;
        }
        number = number << 1 | (at->bits >> --at->bit_count & 1);
    }
    return number;
}

static unsigned bit(unpacker *at) {
    return byte_bits(at, 0, 1);
}

static void copy_far_match(unpacker *at, size_t length) {
    unsigned high = 0;
    if (bit(at)) {
        high = bit(at);
        if (bit(at)) {
            high = byte_bits(at, high, 1) | 4;
            high = bit(at) ? high : byte_bits(at, high, 1);
        } else if (high == 0) {
            high = byte_bits(at, 1, 1);
        }
    }
    copy_match(at, 256 * high + *at->next++ + 1, length);
}

/* What follows the bits 10. */
static void take_middling_token(unpacker *at) {
    enum { RUN = 9 };
    unsigned length = 4 + bit(at);
    length = bit(at) ? byte_bits(at, length - 1, 1) : length;
    if (length == RUN) {
        copy_run(at, 12 + 4 * byte_bits(at, 0, 4));
    } else {
        copy_far_match(at, length);
    }
}

static void unpack_method2(unpacker *at, const uint8_t *end) {
    byte_bits(at, 0, 2);
    while (at->out < end) {
        if (!bit(at)) {
            copy_run(at, 1);
        } else if (!bit(at)) {
            take_middling_token(at);
        } else if (!bit(at)) {
            copy_match(at, *at->next++ + 1U, 2);
        } else if (!bit(at)) {
            copy_far_match(at, 3);
        } else if (*at->next++ != 0) {
            copy_far_match(at, at->next[-1] + 8U);
        } else {
            bit(at);
        }
    }
}

bool rnc_reference_unpack(const uint8_t *stream, uint8_t *out) {
    const uint8_t *packed = stream + RNC_HEADER_SIZE;
    size_t size = rd_be32(stream + RNC_SIZE_AT);
    unpacker at = {.next = packed, .out = out};
    if (stream[3] == 1) {
        unpack_method1(&at, out + size);
    } else {
        unpack_method2(&at, out + size);
    }
    return rnc_reference_crc(out, size) == rd_be16(stream + RNC_CRC_AT) &&
           rnc_reference_crc(packed, rd_be32(stream + RNC_PACKED_SIZE_AT)) ==
               rd_be16(stream + RNC_PACKED_CRC_AT);
}
