#include "sha1.h"

static inline uint32_t rotate(uint32_t word, unsigned bits) {
    return word << bits | word >> (32 - bits);
}

static inline uint32_t mix(unsigned round, uint32_t b, uint32_t c, uint32_t d) {
    switch (round / 20) {
    case 0:
        return (d ^ (b & (c ^ d))) + 0x5A827999;
    case 1:
        return (b ^ c ^ d) + 0x6ED9EBA1;
    case 2:
        return (b & c) + (d & (b ^ c)) + 0x8F1BBCDC;
    default:
        return (b ^ c ^ d) + 0xCA62C1D6;
    }
}

static void add_block(uint32_t words[5], const uint8_t *block) {
    uint32_t recent[16];
    uint32_t a = words[0];
    uint32_t b = words[1];
    uint32_t c = words[2];
    uint32_t d = words[3];
    uint32_t e = words[4];
#pragma GCC unroll 80
    for (unsigned i = 0; i < 80; i++) {
        recent[i % 16] = i < 16 ? rd_be32(block + (size_t)4 * i)
                                : rotate(recent[(i - 3) % 16] ^ recent[(i - 8) % 16] ^
                                             recent[(i - 14) % 16] ^ recent[i % 16],
                                         1);
        uint32_t next = e + recent[i % 16] + mix(i, b, c, d) + rotate(a, 5);
        e = d;
        d = c;
        c = rotate(b, 30);
        b = a;
        a = next;
    }
    words[0] += a;
    words[1] += b;
    words[2] += c;
    words[3] += d;
    words[4] += e;
}

#if RD_HAVE_AVX2
#include <immintrin.h>

#define WITH_SHA __attribute__((target("sha,sse4.1")))

WITH_SHA static inline __m128i four_rounds(unsigned step, __m128i abcd, __m128i input) {
    switch (step / 5) {
    case 0:
        return _mm_sha1rnds4_epu32(abcd, input, 0);
    case 1:
        return _mm_sha1rnds4_epu32(abcd, input, 1);
    case 2:
        return _mm_sha1rnds4_epu32(abcd, input, 2);
    default:
        return _mm_sha1rnds4_epu32(abcd, input, 3);
    }
}

/* These instructions keep the first of four words in the highest lane. */
WITH_SHA static void add_blocks_sha(uint32_t words[5], const uint8_t *blocks, size_t count) {
    enum { REVERSED = 0x1B };
    const __m128i reversed = _mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    __m128i abcd = _mm_shuffle_epi32(_mm_loadu_si128((const __m128i *)words), REVERSED);
    __m128i e = _mm_set_epi32((int)words[4], 0, 0, 0);
    for (; count > 0; count--, blocks += SHA1_BLOCK_SIZE) {
        const __m128i start = abcd;
        __m128i before = abcd;
        __m128i recent[4];
#pragma GCC unroll 20
        for (unsigned i = 0; i < 20; i++) {
            __m128i *next = &recent[i % 4];
            if (i < 4) {
                *next = _mm_shuffle_epi8(_mm_loadu_si128((const __m128i *)blocks + i), reversed);
            } else {
                __m128i mixed = _mm_sha1msg1_epu32(*next, recent[(i + 1) % 4]);
                *next = _mm_sha1msg2_epu32(mixed ^ recent[(i + 2) % 4], recent[(i + 3) % 4]);
            }
            __m128i input = i == 0 ? _mm_add_epi32(e, *next) : _mm_sha1nexte_epu32(before, *next);
            before = abcd;
            abcd = four_rounds(i, abcd, input);
        }
        e = _mm_sha1nexte_epu32(before, e);
        abcd = _mm_add_epi32(abcd, start);
    }
    _mm_storeu_si128((__m128i *)words, _mm_shuffle_epi32(abcd, REVERSED));
    words[4] = (uint32_t)_mm_extract_epi32(e, 3);
}
#endif

static void add_blocks(sha1_state *hash, const uint8_t *blocks, size_t count) {
#if RD_HAVE_AVX2
    if (hash->cpu & RD_CPU_SHA) {
        add_blocks_sha(hash->words, blocks, count);
        return;
    }
#endif
    for (size_t i = 0; i < count; i++) {
        add_block(hash->words, blocks + i * SHA1_BLOCK_SIZE);
    }
}

sha1_state sha1_begin(uint32_t cpu) {
    return (sha1_state){.words = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0},
                        .cpu = cpu};
}

void sha1_add(sha1_state *hash, const uint8_t *bytes, size_t size) {
    size_t held = hash->size % SHA1_BLOCK_SIZE;
    hash->size += size;
    if (held > 0) {
        size_t taken = (size_t)rd_min(size, SHA1_BLOCK_SIZE - held);
        memcpy(hash->pending + held, bytes, taken);
        add_blocks(hash, hash->pending, (held + taken) / SHA1_BLOCK_SIZE);
        bytes += taken;
        size -= taken;
    }
    size_t rest = size % SHA1_BLOCK_SIZE;
    add_blocks(hash, bytes, size / SHA1_BLOCK_SIZE);
    memcpy(hash->pending, bytes + (size - rest), rest);
}

void sha1_end(sha1_state *hash, uint8_t digest[SHA1_SIZE]) {
    enum { COUNT_SIZE = 8 };
    uint8_t ending[SHA1_BLOCK_SIZE + COUNT_SIZE] = {0x80};
    size_t padding = SHA1_BLOCK_SIZE - (hash->size + COUNT_SIZE) % SHA1_BLOCK_SIZE;
    for (size_t i = 0; i < COUNT_SIZE; i++) {
        ending[padding + i] = (uint8_t)(8 * hash->size >> (56 - 8 * i));
    }
    sha1_add(hash, ending, padding + COUNT_SIZE);
    for (size_t i = 0; i < SHA1_SIZE; i++) {
        digest[i] = (uint8_t)(hash->words[i / 4] >> (24 - 8 * (i % 4)));
    }
}
