#include "shared/codecs/g711.h"

#if RD_HAVE_AVX2
#include <immintrin.h>
#endif

enum { POSITIVE = 0x80, SEGMENT_SHIFT = 4, SEGMENT_MASK = 7, STEP_MASK = 15 };

const g711_law g711_alaw = {.base = {4, 132, 132, 132, 132, 132, 132, 132},
                            .scale = {2, 2, 4, 8, 16, 32, 64, 128},
                            .inverted = 0x55};

const g711_law g711_mulaw = {.base = {132, 132, 132, 132, 132, 132, 132, 132},
                             .scale = {1, 2, 4, 8, 16, 32, 64, 128},
                             .bias = 132,
                             .inverted = 0x7F};

void g711_build(g711_table *table, const g711_law *law) {
    table->law = law;
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        int code = byte ^ law->inverted;
        int segment = code >> SEGMENT_SHIFT & SEGMENT_MASK;
        int step = code & STEP_MASK;
        int magnitude = (8 * step + law->base[segment]) * law->scale[segment] - law->bias;
        uint16_t sample = (uint16_t)(code & POSITIVE ? magnitude : -magnitude);
        table->samples[byte][0] = (uint8_t)sample;
        table->samples[byte][1] = (uint8_t)(sample >> 8);
    }
}

#if RD_HAVE_AVX2
/* The same formula, for 16 codes at a time. Gives the number of codes that it has done. */
RD_AVX2 static size_t expand_avx2(const g711_law *law, rd_span codes, uint8_t *out) {
    const __m256i bases = _mm256_broadcastq_epi64(_mm_loadu_si64(law->base));
    const __m256i scales = _mm256_broadcastq_epi64(_mm_loadu_si64(law->scale));
    const __m256i bias = _mm256_set1_epi16(law->bias);
    const __m256i inverted = _mm256_set1_epi16(law->inverted);
    /* In a shuffle's index this clears the upper byte of the word that is looked up. */
    const __m256i low_byte_only = _mm256_set1_epi16(INT16_MIN);
    size_t done = 0;
    for (; codes.size - done >= sizeof(__m128i); done += sizeof(__m128i)) {
        __m128i bytes = _mm_loadu_si128((const void *)(codes.data + done));
        __m256i code = _mm256_xor_si256(_mm256_cvtepu8_epi16(bytes), inverted);
        /* The sign stays in the index and does no harm, since each table is there twice. */
        __m256i segment = _mm256_or_si256(_mm256_srli_epi16(code, SEGMENT_SHIFT), low_byte_only);
        __m256i step = _mm256_and_si256(code, _mm256_set1_epi16(STEP_MASK));
        __m256i sum =
            _mm256_add_epi16(_mm256_slli_epi16(step, 3), _mm256_shuffle_epi8(bases, segment));
        __m256i magnitude =
            _mm256_sub_epi16(_mm256_mullo_epi16(sum, _mm256_shuffle_epi8(scales, segment)), bias);
        /* Never 0, and below 0 for the codes of negative samples. */
        __m256i sign =
            _mm256_sub_epi16(_mm256_add_epi16(code, code), _mm256_set1_epi16(2 * POSITIVE - 1));
        _mm256_storeu_si256((void *)(out + 2 * done), _mm256_sign_epi16(magnitude, sign));
    }
    return done;
}
#endif

void g711_expand(const g711_table *table, uint32_t cpu, rd_span codes, uint8_t *out) {
    size_t done = 0;
#if RD_HAVE_AVX2
    if (cpu & RD_CPU_AVX2) {
        done = expand_avx2(table->law, codes, out);
    }
#else
    (void)cpu;
#endif
    for (; done < codes.size; done++) {
        memcpy(out + 2 * done, table->samples[codes.data[done]], 2);
    }
}
