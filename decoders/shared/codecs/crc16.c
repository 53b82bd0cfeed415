/* The polynomial is P(x) = x^16 + x^15 + x^2 + 1. Squaring is linear over GF(2), so P(x^64) is a
 * multiple of it, and a message has the same CRC as its remainder by P(x^64). That division works
 * on whole 64-bit words, at three XORs each, and leaves 16 words for the ordinary method. */
#include "shared/codecs/crc.h"

enum { DEGREE = 16, WORD = 8, BLOCK = DEGREE * WORD };

/* The polynomial is so sparse that a byte's table entry is two shifts and a parity. */
static inline uint16_t add_byte(uint16_t crc, uint8_t byte) {
    unsigned low = (crc ^ byte) & 0xFFU;
    unsigned parity = (unsigned)__builtin_parity(low);
    return (uint16_t)((unsigned)crc >> 8 ^ low << 6 ^ low << 7 ^ parity * 0xC001);
}

/* Word i of a block, less what the last 16 words of the quotient, kept in a ring, take from it. */
static inline uint64_t reduce(const uint64_t *quotient, const uint8_t *block, size_t i) {
    uint64_t older = rd_le64(block + WORD * i) ^ quotient[i] ^ quotient[(i + 2) % DEGREE];
    return older ^ quotient[(i + 15) % DEGREE];
}

static uint16_t add_blocks(uint16_t crc, const uint8_t *block, size_t count) {
    uint64_t quotient[DEGREE] = {crc};
    for (; count > 1; count--, block += BLOCK) {
#pragma GCC unroll 16
        for (size_t i = 0; i < DEGREE; i++) {
            quotient[i] = reduce(quotient, block, i);
        }
    }
    crc = 0;
    for (size_t i = 0; i < DEGREE; i++) {
        uint64_t remainder = reduce(quotient, block, i);
        quotient[i] = 0;
        for (unsigned shift = 0; shift < 64; shift += 8) {
            crc = add_byte(crc, (uint8_t)(remainder >> shift));
        }
    }
    return crc;
}

uint16_t crc16_add(uint16_t crc, const uint8_t *bytes, size_t size) {
    if (size >= BLOCK) {
        crc = add_blocks(crc, bytes, size / BLOCK);
    }
    for (size_t i = size - size % BLOCK; i < size; i++) {
        crc = add_byte(crc, bytes[i]);
    }
    return crc;
}
