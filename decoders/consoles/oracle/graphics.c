#include "oracle/graphics.h"

#include "oracle/unpack.h"
#include "shared/bits.h"
#include "shared/lz.h"

enum { SHORT_DISTANCE_BITS = 5, LONG_DISTANCE_BITS = 11 };

/* The game counts such a length down before it tests it. */
static size_t read_length(rd_reader *in) {
    size_t length = rd_u8(in);
    return length != 0 ? length : 256;
}

static void unpack_common(rd_reader *in, uint8_t *out, size_t size) {
    for (size_t tile = 0; tile < size && rd_ok(in); tile += ORACLE_TILE_BYTES) {
        unsigned mask = rd_u16be(in);
        uint8_t common = mask != 0 ? rd_u8(in) : 0;
        for (size_t i = 0; i < ORACLE_TILE_BYTES; i++) {
            out[tile + i] = mask >> (ORACLE_TILE_BYTES - 1 - i) & 1 ? common : rd_u8(in);
        }
    }
}

/* Gives the number of bytes written. What lies before the output counts as zeros. */
static size_t copy_back(rd_reader *in, bool is_long, uint8_t *out, size_t done, size_t size) {
    unsigned distance_bits = is_long ? LONG_DISTANCE_BITS : SHORT_DISTANCE_BITS;
    size_t token = is_long ? rd_u16le(in) : rd_u8(in);
    size_t distance = token % (1U << distance_bits) + 1;
    size_t code = token >> distance_bits;
    size_t length = code == 0 ? read_length(in) : code + 1 + is_long;
    length = (size_t)rd_min(length, size - done);
    size_t zeros = distance > done ? (size_t)rd_min(distance - done, length) : 0;
    memset(out + done, 0, zeros);
    if (zeros < length) {
        lz_copy(out + done + zeros, distance, length - zeros);
    }
    return length;
}

static void unpack_lz(rd_reader *in, bool is_long, uint8_t *out, size_t size) {
    bit_reader flags = {.in = in};
    for (size_t done = 0; done < size && rd_ok(in);) {
        if (bits_read(&flags, 1)) {
            done += copy_back(in, is_long, out, done, size);
        } else {
            out[done++] = rd_u8(in);
        }
    }
}

void oracle_unpack_tiles(rd_reader *in, oracle_method method, uint8_t *out, size_t size) {
    if (method == ORACLE_STORED) {
        rd_bytes(in, out, size);
    } else if (method == ORACLE_COMMON_BYTE) {
        unpack_common(in, out, size);
    } else {
        unpack_lz(in, method == ORACLE_LONG_LZ, out, size);
    }
}

static size_t copy_from(rd_reader *in, const rd_reader *dictionary, bool is_wide, uint8_t *out,
                        size_t room) {
    size_t length = is_wide ? read_length(in) : 0;
    size_t offset = rd_u16le(in);
    if (!is_wide) {
        length = (offset >> ORACLE_OFFSET_BITS) + ORACLE_COPY_MIN;
        offset %= ORACLE_DICTIONARY_SIZE;
    }
    length = (size_t)rd_min(length, room);
    rd_reader source = rd_at(dictionary, offset);
    rd_bytes(&source, out, length);
    return length;
}

void oracle_unpack_metatiles(rd_reader *in, const rd_reader *dictionary, bool is_wide, uint8_t *out,
                             size_t size) {
    unsigned flags = 0;
    for (size_t done = 0, token = 0; done < size && rd_ok(in); token++) {
        flags = token % 8 == 0 ? rd_u8(in) : flags >> 1;
        if (flags & 1) {
            done += copy_from(in, dictionary, is_wide, out + done, size - done);
        } else {
            out[done++] = rd_u8(in);
        }
    }
}
