#include "runtime/scan.h"

#include <limits.h>
#include <retrodec/plugin.h>

#if RD_HAVE_AVX2
#include <immintrin.h>
#endif

enum { NIBBLES = 16 };

size_t scanner_lead(const rd_carver *carver) {
    size_t lead = 0;
    while (carver->mask != NULL && carver->mask[lead] == 0 &&
           lead + SIGNATURE_MIN < carver->signature_size) {
        lead++;
    }
    return lead;
}

static nibble_sets nibbles_of(const rd_carver *carver) {
    nibble_sets sets = {0};
    size_t lead = scanner_lead(carver);
    for (size_t i = 0; i < SIGNATURE_MIN; i++) {
        unsigned mask = carver->mask != NULL ? (uint8_t)carver->mask[lead + i] : UINT8_MAX;
        unsigned wanted = (uint8_t)carver->signature[lead + i];
        for (unsigned nibble = 0; nibble < NIBBLES; nibble++) {
            sets.low[i] |= (uint16_t)((((nibble ^ wanted) & mask & 0x0F) == 0) << nibble);
            sets.high[i] |= (uint16_t)((((nibble << 4 ^ wanted) & mask & 0xF0) == 0) << nibble);
        }
    }
    return sets;
}

static nibble_sets united(nibble_sets sets, const nibble_sets *more) {
    for (size_t i = 0; i < SIGNATURE_MIN; i++) {
        sets.low[i] |= more->low[i];
        sets.high[i] |= more->high[i];
    }
    return sets;
}

/* How many strings of three bytes a bucket lets through. */
static int strings_passed(nibble_sets sets) {
    int count = 1;
    for (size_t i = 0; i < SIGNATURE_MIN; i++) {
        count *= __builtin_popcount(sets.low[i]) * __builtin_popcount(sets.high[i]);
    }
    return count;
}

/* The bucket to which a signature adds the fewest false candidates. */
static size_t best_bucket(const scanner *scan, const nibble_sets *sets) {
    size_t best = 0;
    int least = INT_MAX;
    for (size_t i = 0; i < SCAN_BUCKETS; i++) {
        int added =
            strings_passed(united(scan->buckets[i], sets)) - strings_passed(scan->buckets[i]);
        if (added < least) {
            least = added;
            best = i;
        }
    }
    return best;
}

void scanner_add(scanner *scan, const rd_carver *carver) {
    nibble_sets sets = nibbles_of(carver);
    size_t bucket = best_bucket(scan, &sets);
    scan->buckets[bucket] = united(scan->buckets[bucket], &sets);
    for (size_t i = 0; i < SIGNATURE_MIN; i++) {
        for (unsigned nibble = 0; nibble < NIBBLES; nibble++) {
            scan->low[i][nibble] |= (uint8_t)((sets.low[i] >> nibble & 1) << bucket);
            scan->high[i][nibble] |= (uint8_t)((sets.high[i] >> nibble & 1) << bucket);
        }
    }
}

static uint8_t buckets_of(const scanner *scan, size_t i, uint8_t byte) {
    return scan->low[i][byte % NIBBLES] & scan->high[i][byte / NIBBLES];
}

static size_t find_portable(const scanner *scan, const uint8_t *bytes, size_t at, size_t places) {
    while (at < places && (buckets_of(scan, 0, bytes[at]) & buckets_of(scan, 1, bytes[at + 1]) &
                           buckets_of(scan, 2, bytes[at + 2])) == 0) {
        at++;
    }
    return at;
}

#if RD_HAVE_AVX2
RD_AVX2 static inline __m256i load_table(const uint8_t table[NIBBLES]) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
}

RD_AVX2 static inline __m256i buckets_of_32(const scanner *scan, size_t i, const uint8_t *bytes) {
    const __m256i nibble = _mm256_set1_epi8(0x0F);
    __m256i loaded = _mm256_loadu_si256((const __m256i *)(bytes + i));
    __m256i low = _mm256_and_si256(loaded, nibble);
    __m256i high = _mm256_and_si256(_mm256_srli_epi16(loaded, 4), nibble);
    return _mm256_and_si256(_mm256_shuffle_epi8(load_table(scan->low[i]), low),
                            _mm256_shuffle_epi8(load_table(scan->high[i]), high));
}

/* Any two bytes let so many vectors through that a branch between the look-ups does not pay. */
RD_AVX2 static inline bool has_candidate(const scanner *scan, const uint8_t *bytes) {
    __m256i outer = _mm256_and_si256(buckets_of_32(scan, 0, bytes), buckets_of_32(scan, 2, bytes));
    return __builtin_expect(!_mm256_testz_si256(outer, buckets_of_32(scan, 1, bytes)), false);
}

/* Skips whole vectors that hold no candidate. */
RD_AVX2 static size_t skip_avx2(const scanner *scan, const uint8_t *bytes, size_t places) {
    const size_t end = places - places % sizeof(__m256i);
#pragma GCC unroll 2
    for (size_t at = 0; at < end; at += sizeof(__m256i)) {
        if (has_candidate(scan, bytes + at)) {
            return at;
        }
    }
    return end;
}
#endif

size_t scanner_find(const scanner *scan, const uint8_t *bytes, size_t places, uint32_t cpu) {
    size_t at = 0;
#if RD_HAVE_AVX2
    if (cpu & RD_CPU_AVX2) {
        at = skip_avx2(scan, bytes, places);
    }
#else
    (void)cpu;
#endif
    return find_portable(scan, bytes, at, places);
}
