#include "oracle/unpack.h"

/* Each block has a mask of the places that hold its common byte. */
static size_t unpack_common(const uint8_t *stream, size_t block_size, uint8_t *tiles) {
    const uint8_t *in = stream;
    for (size_t block = 0; block < ORACLE_SMALL_BYTES; block += block_size) {
        unsigned mask = block_size == 8 ? *in : rd_le16(in);
        in += block_size / 8;
        uint8_t common = *in;
        in += mask != 0; /* a block of literals alone has no common byte */
        for (size_t i = 0; i < block_size; i++, mask >>= 1) {
            tiles[block + i] = mask & 1 ? common : *in;
            in += ~mask & 1;
        }
    }
    return (size_t)(in - stream);
}

/* Literals and copies alternate too freely for a branch to be predicted, so every token is written
 * as both: its byte, then a copy of the greatest length, which lands on that byte or behind it.
 * Whatever was not wanted is overwritten by the next token. */
static oracle_usage unpack_dictionary(const uint8_t *stream, const uint8_t *dictionary,
                                      uint8_t *tiles) {
    const uint8_t *in = stream;
    size_t done = 0;
    size_t reach = 0;
    for (;;) {
        size_t literals = ~(size_t)*in++;
#pragma GCC unroll 8
        for (unsigned bit = 0; bit < 8; bit++) {
            size_t is_literal = literals >> bit & 1;
            size_t copy_mask = is_literal - 1;
            size_t word = rd_le16(in);
            size_t offset = word % ORACLE_DICTIONARY_SIZE;
            size_t length = ((word >> ORACLE_OFFSET_BITS) + ORACLE_COPY_MIN) & copy_mask;
            size_t copy_end = (offset + length) & copy_mask;
            tiles[done] = (uint8_t)word;
            done += is_literal;
            memcpy(tiles + done, dictionary + offset, ORACLE_COPY_MAX);
            done += length;
            in += 2 - is_literal;
            if (done >= ORACLE_LARGE_BYTES) {
                /* The game stops in the middle of a copy, and a third of its rooms rely on that. */
                copy_end -= done - ORACLE_LARGE_BYTES;
                return (oracle_usage){(size_t)(in - stream), (size_t)rd_max(reach, copy_end)};
            }
            reach = (size_t)rd_max(reach, copy_end);
        }
    }
}

oracle_usage oracle_unpack(oracle_mode mode, const uint8_t *stream, const uint8_t *dictionary,
                           uint8_t *tiles) {
    switch (mode) {
    case ORACLE_RAW:
        memcpy(tiles, stream, ORACLE_SMALL_BYTES);
        return (oracle_usage){.stream = ORACLE_SMALL_BYTES};
    case ORACLE_COMMON8:
        return (oracle_usage){.stream = unpack_common(stream, 8, tiles)};
    case ORACLE_COMMON16:
        return (oracle_usage){.stream = unpack_common(stream, 16, tiles)};
    default:
        return unpack_dictionary(stream, dictionary, tiles);
    }
}
