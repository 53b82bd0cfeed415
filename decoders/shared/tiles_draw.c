/* The tile kernels. Each is written once, and compiled for every layout with that as a constant.
 * The vector ones take four tiles at a time, and the portable one does the rest. */
#include "shared/tiles_row.h"

#define KERNEL __attribute__((always_inline)) static inline

/* Calls `draw` with the layout as a constant first argument. */
#define FOR_LAYOUT(layout, draw, ...) \
    ((layout) == TILES_1BPP        ? draw(TILES_1BPP, __VA_ARGS__) \
     : (layout) == TILES_NES       ? draw(TILES_NES, __VA_ARGS__) \
     : (layout) == TILES_GB        ? draw(TILES_GB, __VA_ARGS__) \
     : (layout) == TILES_SNES_3BPP ? draw(TILES_SNES_3BPP, __VA_ARGS__) \
     : (layout) == TILES_SNES      ? draw(TILES_SNES, __VA_ARGS__) \
     : (layout) == TILES_SNES_8BPP ? draw(TILES_SNES_8BPP, __VA_ARGS__) \
     : (layout) == TILES_SMS       ? draw(TILES_SMS, __VA_ARGS__) \
     : (layout) == TILES_MEGADRIVE ? draw(TILES_MEGADRIVE, __VA_ARGS__) \
     : (layout) == TILES_GBA       ? draw(TILES_GBA, __VA_ARGS__) \
                                   : draw(TILES_GBA_8BPP, __VA_ARGS__))

KERNEL void draw_singly(tiles_layout layout, uint8_t *pixels, size_t stride, const uint8_t *tiles,
                        size_t count) {
    for (size_t tile = 0; tile < count; tile++) {
        for (size_t y = 0; y < TILES_SIDE; y++) {
            uint64_t row = tiles_row(layout, tiles + tile * tiles_size(layout), y);
            __builtin_memcpy(pixels + y * stride + tile * TILES_SIDE, &row, sizeof row);
        }
    }
}

#if RD_HAVE_AVX2
#include <immintrin.h>

/* Of the tiles A, B, C and D, the low half of every vector serves A and B, and the high half C and
 * D. This loads 16 bytes of A and C, or of B and D. */
RD_AVX2 KERNEL __m256i load_16(tiles_layout layout, const uint8_t *bytes) {
    return _mm256_loadu2_m128i((const __m128i *)(bytes + 2 * tiles_size(layout)),
                               (const __m128i *)bytes);
}

RD_AVX2 KERNEL __m256i load_8(tiles_layout layout, const uint8_t *bytes) {
    return _mm256_setr_m128i(_mm_loadu_si64(bytes), _mm_loadu_si64(bytes + 2 * tiles_size(layout)));
}

RD_AVX2 KERNEL __m256i shuffle(__m256i bytes, __m128i order) {
    return _mm256_shuffle_epi8(bytes, _mm256_broadcastsi128_si256(order));
}

/* The eight rows of an even plane, and then those of the next. */
RD_AVX2 KERNEL __m256i load_two_planes(tiles_layout layout, const uint8_t *tile, size_t plane) {
    if (layout == TILES_SMS) {
        const __m128i order = _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
        __m256i top = shuffle(load_16(layout, tile), order);
        __m256i bottom = shuffle(load_16(layout, tile + 16), order);
        return plane == 0 ? _mm256_unpacklo_epi32(top, bottom) : _mm256_unpackhi_epi32(top, bottom);
    }
    if (plane + 1 == tiles_bits(layout)) {
        return load_8(layout, tile + 8 * plane);
    }
    const __m128i order = _mm_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15);
    __m256i both = load_16(layout, tile + 8 * plane);
    return layout == TILES_NES ? both : shuffle(both, order);
}

/* One of the three steps that transpose the 8 by 8 bits which each byte has across the vectors.
 * Vectors from `used` on are taken as zeros. */
RD_AVX2 KERNEL void trade_bits(__m256i vectors[8], int distance, char kept, int used) {
    const __m256i mask = _mm256_set1_epi8(kept);
#pragma GCC unroll 8
    for (int i = 0; i < used; i++) {
        if ((i & distance) != 0) {
            continue;
        }
        __m256i lowered = _mm256_srli_epi16(vectors[i], distance);
        if (i + distance >= used) {
            vectors[i + distance] = lowered & mask;
            vectors[i] &= mask;
        } else {
            __m256i traded = (lowered ^ vectors[i + distance]) & mask;
            vectors[i + distance] ^= traded;
            vectors[i] ^= _mm256_slli_epi16(traded, distance);
        }
    }
}

/* Turns 4 or 8 vectors that each hold a column of bytes, the rightmost first, into rows. */
RD_AVX2 KERNEL void weave_columns(__m256i rows[8], const __m256i columns[8], size_t count) {
#pragma GCC unroll 8
    for (size_t x = 0; x < count; x++) {
        rows[x] = columns[count - 1 - x];
    }
#pragma GCC unroll 3
    for (size_t step = 0; step <= count / 4; step++) {
        __m256i woven[8];
#pragma GCC unroll 4
        for (size_t i = 0; i < count / 2; i++) {
            woven[2 * i] = _mm256_unpacklo_epi8(rows[i], rows[i + count / 2]);
            woven[2 * i + 1] = _mm256_unpackhi_epi8(rows[i], rows[i + count / 2]);
        }
#pragma GCC unroll 8
        for (size_t i = 0; i < count; i++) {
            rows[i] = woven[i];
        }
    }
}

/* Pixels that fit a nibble are woven two to a byte, the left half of a row in the high ones. */
RD_AVX2 KERNEL void weave_nibbles(__m256i rows[8], const __m256i columns[8]) {
    const __m256i mask = _mm256_set1_epi8(0x0F);
    __m256i packed[8];
    weave_columns(packed, columns, 4);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        __m256i left = _mm256_srli_epi16(packed[i], 4) & mask;
        rows[2 * i] = _mm256_unpacklo_epi32(left, packed[i] & mask);
        rows[2 * i + 1] = _mm256_unpackhi_epi32(left, packed[i] & mask);
    }
}

RD_AVX2 KERNEL void rows_from_planes(tiles_layout layout, __m256i rows[8], const uint8_t *tiles) {
    const int bits = (int)tiles_bits(layout);
    __m256i planes[8];
#pragma GCC unroll 4
    for (size_t plane = 0; plane < (size_t)bits; plane += 2) {
        __m256i left = load_two_planes(layout, tiles, plane);
        __m256i right = load_two_planes(layout, tiles + tiles_size(layout), plane);
        planes[plane] = _mm256_unpacklo_epi8(left, right);
        planes[plane + 1] = _mm256_unpackhi_epi8(left, right);
    }
    trade_bits(planes, 1, 0x55, bits);
    trade_bits(planes, 2, 0x33, bits + bits % 2);
    if (bits <= 4) {
        weave_nibbles(rows, planes);
    } else {
        trade_bits(planes, 4, 0x0F, bits);
        weave_columns(rows, planes, 8);
    }
}

RD_AVX2 KERNEL void rows_from_nibbles(tiles_layout layout, __m256i rows[8], const uint8_t *tiles) {
    const __m256i mask = _mm256_set1_epi8(0x0F);
#pragma GCC unroll 4
    for (size_t y = 0; y < 8; y += 2) {
        __m256i left = load_16(layout, tiles + y / 4 * 16);
        __m256i right = load_16(layout, tiles + tiles_size(layout) + y / 4 * 16);
        __m256i two_rows =
            y % 4 == 0 ? _mm256_unpacklo_epi32(left, right) : _mm256_unpackhi_epi32(left, right);
        __m256i raised = _mm256_srli_epi16(two_rows, 4);
        __m256i even = (layout == TILES_GBA ? two_rows : raised) & mask;
        __m256i odd = (layout == TILES_GBA ? raised : two_rows) & mask;
        rows[y] = _mm256_unpacklo_epi8(even, odd);
        rows[y + 1] = _mm256_unpackhi_epi8(even, odd);
    }
}

RD_AVX2 KERNEL void rows_from_bytes(tiles_layout layout, __m256i rows[8], const uint8_t *tiles) {
#pragma GCC unroll 4
    for (size_t y = 0; y < 8; y += 2) {
        __m256i left = load_16(layout, tiles + 8 * y);
        __m256i right = load_16(layout, tiles + tiles_size(layout) + 8 * y);
        rows[y] = _mm256_unpacklo_epi64(left, right);
        rows[y + 1] = _mm256_unpackhi_epi64(left, right);
    }
}

RD_AVX2 KERNEL void draw_by_fours(tiles_layout layout, uint8_t *pixels, size_t stride,
                                  const uint8_t *tiles, size_t count) {
    for (size_t tile = 0; tile < count; tile += 4) {
        const uint8_t *four = tiles + tile * tiles_size(layout);
        __m256i rows[8];
        if (layout == TILES_GBA_8BPP) {
            rows_from_bytes(layout, rows, four);
        } else if (layout == TILES_MEGADRIVE || layout == TILES_GBA) {
            rows_from_nibbles(layout, rows, four);
        } else {
            rows_from_planes(layout, rows, four);
        }
#pragma GCC unroll 8
        for (size_t y = 0; y < 8; y++) {
            _mm256_storeu_si256((__m256i *)(pixels + y * stride + tile * TILES_SIDE), rows[y]);
        }
    }
}

RD_AVX2 static void draw_avx2(tiles_layout layout, uint8_t *pixels, size_t stride,
                              const uint8_t *tiles, size_t count) {
    FOR_LAYOUT(layout, draw_by_fours, pixels, stride, tiles, count);
}
#endif

void tiles_draw(uint8_t *pixels, size_t stride, const uint8_t *tiles, size_t count,
                tiles_layout layout, __attribute__((unused)) uint32_t cpu) {
    size_t done = 0;
#if RD_HAVE_AVX2
    if (cpu & RD_CPU_AVX2) {
        done = count - count % 4;
        draw_avx2(layout, pixels, stride, tiles, done);
    }
#endif
    FOR_LAYOUT(layout, draw_singly, pixels + done * TILES_SIDE, stride,
               tiles + done * tiles_size(layout), count - done);
}
