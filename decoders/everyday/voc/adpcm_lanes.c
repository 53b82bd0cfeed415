/* The 8-bit ADPCM codecs in AVX2: 32 stretches of a sound side by side, each in a lane of one byte.
 *
 * The scale and the level are both walks: a change is added, and the sum is clamped. Two walks that
 * take the same changes keep their distance until a bound stops one of them. So the walks from the
 * floor and from the ceiling tell where any other ends, and with that where the next lane starts.
 */
#include "voc/adpcm_lanes.h"

#if RD_HAVE_AVX2
#include <immintrin.h>

enum {
    LANES = sizeof(__m256i),
    STRETCH = sizeof(__m128i), /* the bytes of codes that a lane takes */
    BLOCK = LANES * STRETCH,
    STEPS_MAX = STRETCH * ADPCM_CODES_MAX,
    SHUFFLE_ENTRIES = 16,
};

typedef struct walk {
    int8_t floor, ceiling;
    int value; /* between blocks */
} walk;

/* A scale is kept multiplied by the number of magnitudes, so that their sum indexes `deltas`. */
typedef struct code_tables {
    int8_t scale_changes[SHUFFLE_ENTRIES]; /* by magnitude */
    int8_t deltas[2 * SHUFFLE_ENTRIES];
} code_tables;

/* ---- Between stretches and lanes ------------------------------------------------------------ */

/* Transposes the square of the rows' lower halves, and that of their upper ones. */
RD_AVX2 static inline void transpose(__m256i *rows) {
    for (unsigned round = 1; round < STRETCH; round *= 2) {
        __m256i mixed[STRETCH];
        for (size_t i = 0; i < STRETCH / 2; i++) {
            mixed[2 * i] = _mm256_unpacklo_epi8(rows[i], rows[i + STRETCH / 2]);
            mixed[2 * i + 1] = _mm256_unpackhi_epi8(rows[i], rows[i + STRETCH / 2]);
        }
        for (size_t i = 0; i < STRETCH; i++) {
            rows[i] = mixed[i];
        }
    }
}

RD_AVX2 static void load_lanes(const uint8_t *block, __m256i *bytes) {
    for (size_t i = 0; i < STRETCH; i++, block += STRETCH) {
        bytes[i] = _mm256_loadu2_m128i((const void *)(block + BLOCK / 2), (const void *)block);
    }
    transpose(bytes);
}

/* Stores STRETCH levels of each lane as unsigned samples, the lanes `stride` bytes apart. */
RD_AVX2 static void store_lanes(const __m256i *levels, uint8_t *out, size_t stride) {
    __m256i samples[STRETCH];
    for (size_t i = 0; i < STRETCH; i++) {
        samples[i] = _mm256_xor_si256(levels[i], _mm256_set1_epi8(INT8_MIN));
    }
    transpose(samples);
    for (size_t i = 0; i < STRETCH; i++, out += stride) {
        _mm256_storeu2_m128i((void *)(out + LANES / 2 * stride), (void *)out, samples[i]);
    }
}

/* ---- Walks ---------------------------------------------------------------------------------- */

RD_AVX2 static inline __m256i take_step(walk bounds, __m256i values, __m256i changes) {
    __m256i sums = _mm256_adds_epi8(values, changes);
    sums = _mm256_max_epi8(sums, _mm256_set1_epi8(bounds.floor));
    return _mm256_min_epi8(sums, _mm256_set1_epi8(bounds.ceiling));
}

/* Where the lanes' walks end, by where they start. */
typedef struct outcomes {
    int8_t lowest[LANES], highest[LANES];
    uint8_t lifts[LANES]; /* by which the floor raised the lowest; any, if that met the ceiling */
} outcomes;

RD_AVX2 static inline outcomes walk_from_bounds(walk bounds, const __m256i *changes, size_t steps) {
    __m256i low = _mm256_set1_epi8(bounds.floor);
    __m256i high = _mm256_set1_epi8(bounds.ceiling);
    __m256i lifts = _mm256_setzero_si256();
    for (size_t i = 0; i < steps; i++) {
        __m256i unbounded = _mm256_add_epi8(low, changes[i]);
        low = take_step(bounds, low, changes[i]);
        high = take_step(bounds, high, changes[i]);
        lifts = _mm256_adds_epu8(lifts, _mm256_sub_epi8(low, unbounded));
    }
    outcomes ends;
    _mm256_storeu_si256((void *)ends.lowest, low);
    _mm256_storeu_si256((void *)ends.highest, high);
    _mm256_storeu_si256((void *)ends.lifts, lifts);
    return ends;
}

/* Moves the walk through one lane after another. Gives its value at the start of each. */
RD_AVX2 static inline __m256i find_starts(walk *self, const __m256i *changes, size_t steps) {
    outcomes ends = walk_from_bounds(*self, changes, steps);
    int8_t starts[LANES];
    int value = self->value;
    for (size_t lane = 0; lane < LANES; lane++) {
        starts[lane] = (int8_t)value;
        value += ends.lowest[lane] - self->floor - ends.lifts[lane];
        value = adpcm_clamp(value, ends.lowest[lane], ends.highest[lane]);
    }
    self->value = value;
    return _mm256_loadu_si256((const void *)starts);
}

/* ---- Codes ---------------------------------------------------------------------------------- */

static code_tables make_tables(const adpcm_scheme *scheme, int magnitudes) {
    code_tables tables = {.scale_changes[0] = (int8_t)-magnitudes};
    for (int magnitude = scheme->large; magnitude < magnitudes; magnitude++) {
        tables.scale_changes[magnitude] = (int8_t)magnitudes;
    }
    int8_t *delta = tables.deltas;
    for (unsigned scale = 0; scale <= scheme->top_scale; scale++) {
        for (int magnitude = 0; magnitude < magnitudes; magnitude++) {
            *delta++ = (int8_t)adpcm_delta((unsigned)magnitude, scale);
        }
    }
    return tables;
}

RD_AVX2 static inline __m256i look_up(const int8_t *table, __m256i indices) {
    __m256i entries = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table));
    return _mm256_shuffle_epi8(entries, indices);
}

RD_AVX2 static inline __m256i look_up_deltas(const code_tables *tables, __m256i indices) {
    __m256i is_upper = _mm256_cmpgt_epi8(indices, _mm256_set1_epi8(SHUFFLE_ENTRIES - 1));
    return _mm256_blendv_epi8(look_up(tables->deltas, indices),
                              look_up(tables->deltas + SHUFFLE_ENTRIES, indices), is_upper);
}

/* Each lane's codes, in their order. */
typedef struct lane_codes {
    __m256i magnitudes[STEPS_MAX];
    __m256i signs[STEPS_MAX];   /* never 0 */
    __m256i changes[STEPS_MAX]; /* of the scale, later those of the level, and at last the levels */
} lane_codes;

RD_AVX2 static inline void split_codes(const adpcm_scheme *scheme, const code_tables *tables,
                                       const uint8_t *block, lane_codes *codes) {
    __m256i bytes[STRETCH];
    load_lanes(block, bytes);
    const size_t code_count = scheme->code_count;
    int bits_used = 0;
    for (size_t first = 0; first < code_count; first++) {
        int width = scheme->widths[first];
        __m256i mask = _mm256_set1_epi8((char)((1 << (width - 1)) - 1));
        for (size_t i = 0, step = first; i < STRETCH; i++, step += code_count) {
            __m256i at_top = _mm256_slli_epi16(bytes[i], bits_used);
            __m256i magnitudes = _mm256_and_si256(_mm256_srli_epi16(at_top, 8 - width), mask);
            codes->magnitudes[step] = magnitudes;
            codes->signs[step] = _mm256_or_si256(at_top, _mm256_set1_epi8(1));
            codes->changes[step] = look_up(tables->scale_changes, magnitudes);
        }
        bits_used += width;
    }
}

RD_AVX2 static inline void walk_scales(walk *scale, const code_tables *tables, lane_codes *codes,
                                       size_t steps) {
    __m256i scales = find_starts(scale, codes->changes, steps);
    for (size_t i = 0; i < steps; i++) {
        __m256i deltas = look_up_deltas(tables, _mm256_add_epi8(scales, codes->magnitudes[i]));
        scales = take_step(*scale, scales, codes->changes[i]);
        codes->changes[i] = _mm256_sign_epi8(deltas, codes->signs[i]);
    }
}

RD_AVX2 static inline void walk_levels(walk *level, lane_codes *codes, size_t steps) {
    __m256i levels = find_starts(level, codes->changes, steps);
    for (size_t i = 0; i < steps; i++) {
        levels = take_step(*level, levels, codes->changes[i]);
        codes->changes[i] = levels;
    }
}

RD_AVX2 size_t voc_adpcm_expand_lanes(const adpcm_scheme *scheme, adpcm_state *state, rd_span bytes,
                                      uint8_t *out) {
    if (bytes.size < BLOCK) {
        return 0;
    }
    const int magnitudes = 1 << (scheme->widths[0] - 1);
    const size_t steps = (size_t)STRETCH * scheme->code_count;
    const code_tables tables = make_tables(scheme, magnitudes);
    walk scale = {0, (int8_t)(scheme->top_scale * magnitudes), (int)state->scale * magnitudes};
    walk level = {INT8_MIN, INT8_MAX, state->level + INT8_MIN};
    size_t done = 0;
    for (; bytes.size - done >= BLOCK; done += BLOCK, out += LANES * steps) {
        lane_codes codes;
        split_codes(scheme, &tables, bytes.data + done, &codes);
        walk_scales(&scale, &tables, &codes, steps);
        walk_levels(&level, &codes, steps);
        for (size_t step = 0; step < steps; step += STRETCH) {
            store_lanes(codes.changes + step, out + step, steps);
        }
    }
    *state = (adpcm_state){level.value - INT8_MIN, (unsigned)(scale.value / magnitudes)};
    return done;
}
#endif
