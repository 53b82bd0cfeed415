#include "music/deltas.h"

#if RD_HAVE_AVX2
#include <immintrin.h>

/* Each step doubles the run of deltas that a byte has summed. Gives the number that it has done. */
RD_AVX2 static size_t sum_avx2(uint8_t level, rd_span deltas, uint8_t *out) {
    const __m256i last_of_half = _mm256_set1_epi8(sizeof(__m128i) - 1);
    __m256i before = _mm256_set1_epi8((char)level);
    size_t done = 0;
    for (; deltas.size - done >= sizeof(__m256i); done += sizeof(__m256i)) {
        __m256i sums = _mm256_loadu_si256((const void *)(deltas.data + done));
        sums = _mm256_add_epi8(sums, _mm256_slli_si256(sums, 1));
        sums = _mm256_add_epi8(sums, _mm256_slli_si256(sums, 2));
        sums = _mm256_add_epi8(sums, _mm256_slli_si256(sums, 4));
        sums = _mm256_add_epi8(sums, _mm256_slli_si256(sums, 8));
        /* Shifts stay within a half, so the upper one still lacks the total of the lower. */
        __m256i totals = _mm256_shuffle_epi8(sums, last_of_half);
        __m256i swapped = _mm256_permute2x128_si256(totals, totals, 1);
        sums = _mm256_add_epi8(sums, _mm256_blend_epi32(_mm256_setzero_si256(), swapped, 0xF0));
        _mm256_storeu_si256((void *)(out + done), _mm256_add_epi8(sums, before));
        before = _mm256_add_epi8(before, _mm256_add_epi8(totals, swapped));
    }
    return done;
}
#endif

uint8_t music_sum_deltas(uint32_t cpu, uint8_t level, rd_span deltas, uint8_t *out) {
    size_t done = 0;
#if RD_HAVE_AVX2
    if (cpu & RD_CPU_AVX2) {
        done = sum_avx2(level, deltas, out);
        level = done > 0 ? out[done - 1] : level;
    }
#else
    (void)cpu;
#endif
    for (; done < deltas.size; done++) {
        level = (uint8_t)(level + deltas.data[done]);
        out[done] = level;
    }
    return level;
}
