/* Each vector kernel takes as much of a row as it can and says how much; its portable twin does
 * the rest. */
#include "shared/rows.h"

#include "shared/planes.h"

enum { BLANK_MAX = 4 * 1024 * 1024 /* bytes of pixels that are made up for a file cut short */ };

#if RD_HAVE_AVX2
#include <immintrin.h>

/* 32 pixels at a time: every byte of a plane is spread over eight lanes that each test one bit. */
RD_AVX2 static size_t merge_bits_avx2(uint8_t *pixels, const uint8_t *lines, size_t line_size,
                                      unsigned planes, size_t bytes) {
    const int64_t each = 0x0101010101010101;
    const __m256i spread = _mm256_setr_epi64x(0, each, 2 * each, 3 * each);
    const __m256i lane_bit = _mm256_set1_epi64x(0x0102040810204080);
    size_t done = 0;
    for (; done + 4 <= bytes; done += 4) {
        __m256i merged = _mm256_setzero_si256();
        for (unsigned plane = planes; plane-- > 0;) {
            __m256i four = _mm256_set1_epi32((int)rd_le32(lines + plane * line_size + done));
            __m256i bits = _mm256_and_si256(_mm256_shuffle_epi8(four, spread), lane_bit);
            __m256i minus_one_if_set = _mm256_cmpeq_epi8(bits, lane_bit);
            merged = _mm256_sub_epi8(_mm256_add_epi8(merged, merged), minus_one_if_set);
        }
        _mm256_storeu_si256((__m256i *)(pixels + 8 * done), merged);
    }
    return done;
}

/* 16 pixels at a time are woven into four channels, of which RGB then drops the last. */
RD_AVX2 static size_t merge_channels_avx2(uint8_t *pixels, const uint8_t *lines, size_t line_size,
                                          unsigned planes, size_t width) {
    const __m128i kept = planes == RD_RGB
                             ? _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0)
                             : _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    size_t x = 0;
    for (; x + 16 <= width; x += 16) {
        __m128i red = _mm_loadu_si128((const __m128i *)(lines + x));
        __m128i green = _mm_loadu_si128((const __m128i *)(lines + line_size + x));
        __m128i blue = _mm_loadu_si128((const __m128i *)(lines + 2 * line_size + x));
        __m128i last = _mm_loadu_si128((const __m128i *)(lines + (planes - 1) * line_size + x));
        __m128i front[] = {_mm_unpacklo_epi8(red, green), _mm_unpackhi_epi8(red, green)};
        __m128i back[] = {_mm_unpacklo_epi8(blue, last), _mm_unpackhi_epi8(blue, last)};
        for (size_t half = 0; half < 2; half++) {
            uint8_t *out = pixels + planes * (x + 8 * half);
            __m128i left = _mm_unpacklo_epi16(front[half], back[half]);
            __m128i right = _mm_unpackhi_epi16(front[half], back[half]);
            _mm_storeu_si128((__m128i *)out, _mm_shuffle_epi8(left, kept));
            _mm_storeu_si128((__m128i *)(out + 4 * planes), _mm_shuffle_epi8(right, kept));
        }
    }
    return x;
}
#endif

void row_from_bit_planes(uint8_t *pixels, const uint8_t *lines, size_t line_size, unsigned planes,
                         size_t width, __attribute__((unused)) uint32_t cpu) {
    const size_t bytes = (size_t)rd_groups(width, 8);
    size_t done = 0;
#if RD_HAVE_AVX2
    if (cpu & RD_CPU_AVX2) {
        done = merge_bits_avx2(pixels, lines, line_size, planes, bytes);
    }
#endif
    merge_bit_planes(pixels + 8 * done, lines + done, line_size, planes, bytes - done);
}

void row_from_channels(uint8_t *pixels, const uint8_t *lines, size_t line_size, unsigned planes,
                       size_t width, __attribute__((unused)) uint32_t cpu) {
    size_t done = 0;
#if RD_HAVE_AVX2
    if (cpu & RD_CPU_AVX2) {
        done = merge_channels_avx2(pixels, lines, line_size, planes, width);
    }
#endif
    for (size_t plane = 0; plane < planes; plane++) {
        const uint8_t *line = lines + plane * line_size;
        for (size_t x = done; x < width; x++) {
            pixels[planes * x + plane] = line[x];
        }
    }
}

/* With a constant for `bits`, compilers vectorise this themselves. */
static inline void split_bytes(uint8_t *restrict pixels, const uint8_t *restrict line, size_t bytes,
                               unsigned bits) {
    const unsigned per_byte = 8 / bits;
    for (size_t i = 0; i < bytes; i++) {
        for (unsigned x = 0; x < per_byte; x++) {
            pixels[per_byte * i + x] = (uint8_t)(line[i] << bits * x) >> (8 - bits);
        }
    }
}

void row_from_packed(uint8_t *pixels, const uint8_t *line, unsigned bits, size_t width,
                     uint32_t cpu) {
    if (bits == 1) {
        row_from_bit_planes(pixels, line, 0, 1, width, cpu);
    } else if (bits == 2) {
        split_bytes(pixels, line, (size_t)rd_groups(width, 4), 2);
    } else if (bits == 4) {
        split_bytes(pixels, line, (size_t)rd_groups(width, 2), 4);
    } else {
        memcpy(pixels, line, width);
    }
}

bool rows_read(rd_reader *in, uint8_t *rows, size_t size) {
    size_t held = (size_t)rd_min(size, rd_left(in));
    rd_bytes(in, rows, held);
    memset(rows + held, 0, size - held);
    return rd_need(in, size - held);
}

uint32_t rows_worth_writing(uint32_t height, uint64_t most_held, uint64_t row_size) {
    return (uint32_t)rd_min(height, most_held + BLANK_MAX / row_size);
}
