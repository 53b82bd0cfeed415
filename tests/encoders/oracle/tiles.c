#include "encoders/oracle/tiles.h"

#include "encoders/oracle/room.h"

typedef struct lz_kind {
    unsigned distance_bits, token_bits;
    size_t shortest;
} lz_kind;

typedef struct repeat {
    size_t distance, length;
} repeat;

static repeat longest_repeat(const uint8_t *bytes, size_t done, size_t most, size_t reach) {
    repeat best = {0};
    for (size_t distance = 1; distance <= rd_min(done, reach) && best.length < most; distance++) {
        size_t length = 0;
        while (length < most && bytes[done + length] == bytes[done + length - distance]) {
            length++;
        }
        best = length > best.length ? (repeat){distance, length} : best;
    }
    return best;
}

static void put_repeat(buffer *out, const lz_kind *kind, repeat copy) {
    size_t code = copy.length - kind->shortest + 1;
    bool fits = code >> (kind->token_bits - kind->distance_bits) == 0;
    size_t token = (fits ? code << kind->distance_bits : 0) | (copy.distance - 1);
    put_u8(out, token);
    put_fill(out, (uint8_t)(token >> 8), kind->token_bits > 8);
    put_fill(out, (uint8_t)copy.length, !fits);
}

static void put_lz(buffer *out, const lz_kind *kind, const uint8_t *bytes, size_t size) {
    bit_writer flags = {.out = out};
    for (size_t done = 0; done < size;) {
        repeat copy =
            longest_repeat(bytes, done, rd_min(size - done, 256), 1U << kind->distance_bits);
        bool is_copy = copy.length >= kind->shortest;
        put_bits(&flags, is_copy, 1);
        if (is_copy) {
            put_repeat(out, kind, copy);
            done += copy.length;
        } else {
            put_u8(out, bytes[done++]);
        }
    }
}

buffer oracle_pack_tiles(oracle_method method, const uint8_t *bytes, size_t size) {
    static const lz_kind short_lz = {.distance_bits = 5, .token_bits = 8, .shortest = 2};
    static const lz_kind long_lz = {.distance_bits = 11, .token_bits = 16, .shortest = 3};
    buffer out = {0};
    if (method == ORACLE_STORED) {
        put_bytes(&out, bytes, size);
    } else if (method == ORACLE_COMMON_BYTE) {
        for (size_t done = 0; done < size; done += ORACLE_TILE_BYTES) {
            oracle_put_common(&out, bytes + done, ORACLE_TILE_BYTES, true);
        }
    } else {
        put_lz(&out, method == ORACLE_LONG_LZ ? &long_lz : &short_lz, bytes, size);
    }
    return out;
}
