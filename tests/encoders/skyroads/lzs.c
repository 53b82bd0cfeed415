#include "encoders/skyroads/lzs.h"

#include <stdlib.h>

enum { SHORTEST = 2, NEAREST = 2, PAIRS = 1 << 16, TRIES = 32 };

/* Chains of the places at which each pair of bytes occurs. A link is a place + 1; 0 ends it. */
typedef struct history {
    uint32_t newest[PAIRS];
    uint32_t older[];
} history;

typedef struct match {
    size_t distance, length;
} match;

static match find_match(const history *seen, rd_span data, size_t at, lzs_widths widths) {
    size_t longest = rd_min(data.size - at, (1U << widths.length) - 1 + SHORTEST);
    size_t farthest = (1U << widths.near) + (1U << widths.far) - 1 + NEAREST;
    match best = {0};
    uint32_t link = longest >= SHORTEST ? seen->newest[rd_le16(data.data + at)] : 0;
    for (int tries = 0; link != 0 && tries < TRIES && best.length < longest; tries++) {
        match found = {.distance = at - (link - 1)};
        if (found.distance > farthest) {
            break;
        }
        while (found.length < longest &&
               data.data[at + found.length] == data.data[link - 1 + found.length]) {
            found.length++;
        }
        best = found.distance >= NEAREST && found.length > best.length ? found : best;
        link = seen->older[link - 1];
    }
    return best;
}

static void put_copy(bit_writer *bits, match copy, lzs_widths widths) {
    uint32_t distance = (uint32_t)(copy.distance - NEAREST);
    if (distance < 1U << widths.near) {
        put_bits(bits, 0, 1);
        put_bits(bits, distance, widths.near);
    } else {
        put_bits(bits, 2, 2);
        put_bits(bits, distance - (1U << widths.near), widths.far);
    }
    put_bits(bits, (uint32_t)(copy.length - SHORTEST), widths.length);
}

void skyroads_put_lzs(buffer *out, const uint8_t *bytes, size_t size, lzs_widths widths) {
    history *seen = calloc(1, sizeof *seen + size * sizeof *seen->older);
    if (seen == NULL) {
        abort();
    }
    put_u8(out, widths.length);
    put_u8(out, widths.near);
    put_u8(out, widths.far);
    bit_writer bits = {.out = out};
    for (size_t at = 0; at < size;) {
        match copy = find_match(seen, (rd_span){bytes, size}, at, widths);
        if (copy.length > 0) {
            put_copy(&bits, copy, widths);
        } else {
            put_bits(&bits, 3, 2);
            put_bits(&bits, bytes[at], 8);
        }
        size_t next = at + rd_max(copy.length, 1);
        for (; at < next && at + 1 < size; at++) {
            seen->older[at] = seen->newest[rd_le16(bytes + at)];
            seen->newest[rd_le16(bytes + at)] = (uint32_t)at + 1;
        }
        at = next;
    }
    free(seen);
}

static size_t take_bits(const uint8_t *packed, size_t *bit, unsigned width) {
    size_t value = 0;
    for (unsigned i = 0; i < width; i++, ++*bit) {
        value = value << 1 | ((size_t)packed[*bit / 8] >> (7 - *bit % 8) & 1);
    }
    return value;
}

size_t skyroads_reference_unpack(const uint8_t *packed, uint8_t *out, size_t size) {
    const lzs_widths widths = {packed[0], packed[1], packed[2]};
    size_t bit = 3 * 8;
    for (size_t at = 0; at < size;) {
        size_t distance = NEAREST;
        if (take_bits(packed, &bit, 1) == 0) {
            distance += take_bits(packed, &bit, widths.near);
        } else if (take_bits(packed, &bit, 1) == 0) {
            distance += take_bits(packed, &bit, widths.far) + (1U << widths.near);
        } else {
            out[at++] = (uint8_t)take_bits(packed, &bit, 8);
            continue;
        }
        size_t end = rd_min(at + take_bits(packed, &bit, widths.length) + SHORTEST, size);
        for (; at < end; at++) {
            out[at] = out[at - distance];
        }
    }
    return rd_groups(bit, 8);
}
