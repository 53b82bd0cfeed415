/* MARIA first writes a byte into its line buffer as cells of five bits, then reads each cell as one
 * wide or two narrow pixels. A graphics mode is a pair of ways to do so. */
#include "atari7800/pixels.h"

#if RD_HAVE_AVX2
#include <immintrin.h>
#endif

enum { READ_WIDE = 0, READ_CROSSED = 2, READ_NARROW = 3 };
enum { CELL_COLOR = 0x03, CELL_PALETTE = 0x1C, CELL_TOP = 0x10 };

static const struct {
    uint8_t write, read;
} modes[MARIA_MODES] = {
    [MARIA_160A] = {0, READ_WIDE},   [MARIA_160B] = {1, READ_WIDE},
    [MARIA_320A] = {0, READ_NARROW}, [MARIA_320B] = {1, READ_CROSSED},
    [MARIA_320C] = {1, READ_NARROW}, [MARIA_320D] = {0, READ_CROSSED},
};

/* How each write mode gathers the keys of a byte's halves. A product with `spread` puts a copy of
 * the byte above it, moved so that the same mask picks each half's bits. The top word of a product
 * with `fold`, which is a sum of shifts, brings those together in a nibble. */
typedef struct key_recipe {
    uint16_t spread, mask, fold;
} key_recipe;

static const key_recipe key_recipes[] = {{0x1001, 0xF0F0, 0x1000}, {0x0401, 0xCCCC, 0x5000}};

enum { KEY_MASKS = 0x0F0F };

static unsigned left_key(unsigned write_mode, unsigned byte) {
    unsigned picked = byte & key_recipes[write_mode].mask;
    return picked * key_recipes[write_mode].fold >> 16 & KEY_MASKS;
}

/* Write mode 1 makes half as many cells, and takes two of their palette bits from the byte. */
static unsigned write_cell(unsigned write_mode, unsigned palette, unsigned byte, unsigned place) {
    unsigned color = byte >> (6 - 2 * place) & CELL_COLOR;
    if (write_mode == 0) {
        return palette << 2 | color;
    }
    return (palette << 2 & CELL_TOP) | (byte >> (2 - 2 * place) & 3) << 2 | color;
}

static unsigned read_cell(unsigned read_mode, unsigned cell, unsigned side) {
    unsigned color_bit = cell >> (1 - side) & 1;
    unsigned palette_bit = cell >> (3 - side) & 1;
    switch (read_mode) {
    case READ_CROSSED:
        return (cell & CELL_TOP) | color_bit << 1 | palette_bit;
    case READ_NARROW:
        return (cell & CELL_PALETTE) | color_bit << 1;
    default:
        return cell;
    }
}

void atari7800_prepare(maria_unpacker *unpacker, maria_mode mode, unsigned palette,
                       bool marks_unwritten, uint32_t cpu) {
    unsigned write_mode = modes[mode].write;
    unsigned per_cell = modes[mode].read == READ_WIDE ? 1 : 2;
    unsigned per_byte = per_cell * (write_mode == 0 ? 4 : 2);
    *unpacker = (maria_unpacker){.pixels_per_byte = per_byte,
                                 .write_mode = write_mode,
                                 .has_avx2 = (cpu & RD_CPU_AVX2) != 0};
    for (unsigned byte = 0; byte < 256; byte++) {
        uint8_t *pixels = unpacker->by_byte[byte];
        for (unsigned x = 0; x < per_byte; x++) {
            unsigned cell = write_cell(write_mode, palette, byte, x / per_cell);
            unsigned entry = read_cell(modes[mode].read, cell, x % per_cell);
            bool is_marked = marks_unwritten && (cell & CELL_COLOR) == 0;
            pixels[x] = (uint8_t)(is_marked ? MARIA_UNWRITTEN : entry);
        }
        for (unsigned x = 0; x < per_byte / 2; x++) {
            unpacker->by_key[x][left_key(write_mode, byte)] = pixels[x];
        }
    }
}

/* With a constant `per_byte`, each byte is one load and one store. */
static inline void look_up(const maria_unpacker *unpacker, const uint8_t *bytes, size_t count,
                           uint8_t *pixels, size_t per_byte) {
    for (size_t i = 0; i < count; i++) {
        memcpy(pixels + i * per_byte, unpacker->by_byte[bytes[i]], per_byte);
    }
}

static void unpack_portable(const maria_unpacker *unpacker, const uint8_t *bytes, size_t count,
                            uint8_t *pixels) {
    switch (unpacker->pixels_per_byte) {
    case 2:
        look_up(unpacker, bytes, count, pixels, 2);
        break;
    case 4:
        look_up(unpacker, bytes, count, pixels, 4);
        break;
    default:
        look_up(unpacker, bytes, count, pixels, 8);
    }
}

#if RD_HAVE_AVX2

enum { STEP = 16 /* bytes */ };

RD_AVX2 static inline __m256i load_twice(const uint8_t *bytes) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)bytes));
}

RD_AVX2 static inline void store_vector(uint8_t *pixels, size_t place, __m256i vector) {
    _mm256_storeu_si256((__m256i *)pixels + place, vector);
}

/* The shuffle that widens a step's bytes to words. Interleaving never crosses the two lanes of a
 * vector, so the bytes are dealt to them in turn, as many at a time as make a lane of pixels. */
RD_AVX2 static inline __m256i dealing_order(size_t per_byte) {
    enum { ZERO_ABOVE = 0x8000, LANE_WORDS = 8 };
    size_t hand = STEP / per_byte;
    uint16_t order[STEP];
    for (size_t i = 0; i < STEP; i++) {
        size_t lane = i / hand % 2;
        size_t round = i / hand / 2;
        order[lane * LANE_WORDS + round * hand + i % hand] = (uint16_t)(ZERO_ABOVE | i);
    }
    return _mm256_loadu_si256((const __m256i *)order);
}

/* Looks up the pixels of 32 keys, a table for each place in a half, and interleaves them. */
RD_AVX2 static inline void store_halves(uint8_t *pixels, const __m256i *tables, __m256i keys,
                                        size_t per_byte) {
    __m256i first = _mm256_shuffle_epi8(tables[0], keys);
    if (per_byte == 2) {
        store_vector(pixels, 0, first);
        return;
    }
    __m256i second = _mm256_shuffle_epi8(tables[1], keys);
    __m256i fronts[] = {_mm256_unpacklo_epi8(first, second), _mm256_unpackhi_epi8(first, second)};
    if (per_byte == 4) {
        store_vector(pixels, 0, fronts[0]);
        store_vector(pixels, 1, fronts[1]);
        return;
    }
    __m256i third = _mm256_shuffle_epi8(tables[2], keys);
    __m256i fourth = _mm256_shuffle_epi8(tables[3], keys);
    __m256i backs[] = {_mm256_unpacklo_epi8(third, fourth), _mm256_unpackhi_epi8(third, fourth)};
    for (size_t i = 0; i < 2; i++) {
        store_vector(pixels, 2 * i, _mm256_unpacklo_epi16(fronts[i], backs[i]));
        store_vector(pixels, 2 * i + 1, _mm256_unpackhi_epi16(fronts[i], backs[i]));
    }
}

RD_AVX2 __attribute__((always_inline)) static inline void
unpack_steps(const maria_unpacker *unpacker, const uint8_t *bytes, size_t count, uint8_t *pixels,
             size_t per_byte) {
    const key_recipe *recipe = &key_recipes[unpacker->write_mode];
    const __m256i order = dealing_order(per_byte);
    const __m256i spread = _mm256_set1_epi16((short)recipe->spread);
    const __m256i mask = _mm256_set1_epi16((short)recipe->mask);
    const __m256i fold = _mm256_set1_epi16((short)recipe->fold);
    const __m256i tables[] = {load_twice(unpacker->by_key[0]), load_twice(unpacker->by_key[1]),
                              load_twice(unpacker->by_key[2]), load_twice(unpacker->by_key[3])};
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i += STEP) {
        __m256i words = _mm256_shuffle_epi8(load_twice(bytes + i), order);
        __m256i picked = _mm256_and_si256(_mm256_mullo_epi16(words, spread), mask);
        __m256i folded = _mm256_mulhi_epu16(picked, fold);
        __m256i keys = _mm256_and_si256(folded, _mm256_set1_epi16(KEY_MASKS));
        store_halves(pixels + i * per_byte, tables, keys, per_byte);
    }
}

/* count is a multiple of STEP. */
RD_AVX2 static void unpack_avx2(const maria_unpacker *unpacker, const uint8_t *bytes, size_t count,
                                uint8_t *pixels) {
    switch (unpacker->pixels_per_byte) {
    case 2:
        unpack_steps(unpacker, bytes, count, pixels, 2);
        break;
    case 4:
        unpack_steps(unpacker, bytes, count, pixels, 4);
        break;
    default:
        unpack_steps(unpacker, bytes, count, pixels, 8);
    }
}

#endif

void atari7800_unpack(const maria_unpacker *unpacker, const uint8_t *bytes, size_t count,
                      uint8_t *pixels) {
    size_t done = 0;
#if RD_HAVE_AVX2
    if (unpacker->has_avx2) {
        done = count - count % STEP;
        unpack_avx2(unpacker, bytes, done, pixels);
    }
#endif
    unpack_portable(unpacker, bytes + done, count - done,
                    pixels + done * unpacker->pixels_per_byte);
}
