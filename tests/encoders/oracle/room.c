#include "encoders/oracle/room.h"

#include "support/art.h"

typedef struct match {
    size_t offset, length;
} match;

static match longest_match(const uint8_t *bytes, size_t most, rd_span dictionary) {
    match best = {0};
    for (size_t offset = 0; offset < dictionary.size && best.length < most; offset++) {
        size_t length = 0;
        while (length < most && offset + length < dictionary.size &&
               dictionary.data[offset + length] == bytes[length]) {
            length++;
        }
        best = length > best.length ? (match){offset, length} : best;
    }
    return best;
}

void oracle_put_copies(buffer *out, const uint8_t *bytes, size_t size, rd_span dictionary,
                       bool is_wide) {
    size_t flags = 0;
    for (size_t done = 0, token = 0; done < size; token++) {
        if (token % 8 == 0) {
            flags = out->size;
            put_u8(out, 0);
        }
        size_t most = rd_min(size - done, is_wide ? 256 : ORACLE_COPY_MAX);
        match copy = longest_match(bytes + done, most, dictionary);
        if (copy.length < ORACLE_COPY_MIN) {
            put_u8(out, bytes[done++]);
            continue;
        }
        out->data[flags] |= (uint8_t)(1 << token % 8);
        if (is_wide) {
            put_le24(out, copy.offset << 8 | copy.length % 256);
        } else {
            put_le16(out, (copy.length - ORACLE_COPY_MIN) << ORACLE_OFFSET_BITS | copy.offset);
        }
        done += copy.length;
    }
}

/* -1 if no byte occurs twice. */
static int commonest(const uint8_t *block, size_t size) {
    unsigned counts[256] = {0};
    uint8_t best = block[0];
    for (size_t i = 0; i < size; i++) {
        counts[block[i]]++;
        best = counts[block[i]] > counts[best] ? block[i] : best;
    }
    return counts[best] > 1 ? best : -1;
}

void oracle_put_common(buffer *out, const uint8_t *block, size_t size, bool is_reversed) {
    int common = commonest(block, size);
    for (size_t first = 0; first < size; first += 8) {
        unsigned mask = 0;
        for (unsigned i = 0; i < 8; i++) {
            mask |= (unsigned)(block[first + i] == common) << (is_reversed ? 7 - i : i);
        }
        put_u8(out, mask);
    }
    put_fill(out, (uint8_t)common, common >= 0);
    for (size_t i = 0; i < size; i++) {
        put_fill(out, block[i], block[i] != common);
    }
}

void oracle_put_room(buffer *out, oracle_mode mode, const uint8_t *tiles,
                     const uint8_t *dictionary) {
    if (mode == ORACLE_RAW) {
        put_bytes(out, tiles, ORACLE_SMALL_BYTES);
    } else if (mode == ORACLE_DICTIONARY) {
        rd_span whole = {dictionary, ORACLE_DICTIONARY_SIZE};
        oracle_put_copies(out, tiles, ORACLE_LARGE_BYTES, whole, false);
    } else {
        size_t block_size = mode == ORACLE_COMMON8 ? 8 : 16;
        for (size_t done = 0; done < ORACLE_SMALL_BYTES; done += block_size) {
            oracle_put_common(out, tiles + done, block_size, false);
        }
    }
}

buffer oracle_room_file(oracle_mode mode, const uint8_t *tiles, const uint8_t *dictionary) {
    buffer file = {0};
    put_u8(&file, mode);
    oracle_put_room(&file, mode, tiles, dictionary);
    return file;
}

void oracle_draw_room(uint8_t *tiles, bool is_large, unsigned number) {
    unsigned width = is_large ? 15 : 10;
    unsigned height = is_large ? 11 : 8;
    for (unsigned y = 0; y < height; y++) {
        for (unsigned x = 0; x < width; x++) {
            *tiles++ = (uint8_t)art_level(number * width + x, y + 3, height + 4);
        }
        if (is_large) {
            *tiles++ = 0;
        }
    }
}

void oracle_draw_dictionary(uint8_t dictionary[ORACLE_DICTIONARY_SIZE]) {
    enum { ROOMS = 3 };
    memset(dictionary, 0, ORACLE_DICTIONARY_SIZE);
    for (unsigned number = 0; number < ROOMS; number++) {
        oracle_draw_room(dictionary + number * ORACLE_LARGE_BYTES, true, number);
    }
}

size_t oracle_reference_unpack(const uint8_t *stream, const uint8_t *dictionary, uint8_t *tiles) {
    size_t used = 0;
    unsigned flags = 0;
    for (size_t done = 0, token = 0; done < ORACLE_LARGE_BYTES; token++, flags >>= 1) {
        if (token % 8 == 0) {
            flags = stream[used++];
        }
        if ((flags & 1) == 0) {
            tiles[done++] = stream[used++];
            continue;
        }
        size_t word = rd_le16(stream + used);
        size_t length = (word >> ORACLE_OFFSET_BITS) + ORACLE_COPY_MIN;
        used += 2;
        for (size_t i = 0; i < length && done < ORACLE_LARGE_BYTES; i++) {
            tiles[done++] = dictionary[word % ORACLE_DICTIONARY_SIZE + i];
        }
    }
    return used;
}
