#include "voc/adpcm.h"

#include "voc/adpcm_lanes.h"

const adpcm_scheme voc_adpcm4 = {.code_count = 2, .widths = {4, 4}, .large = 5, .top_scale = 3};
const adpcm_scheme voc_adpcm26 = {.code_count = 3, .widths = {3, 3, 2}, .large = 3, .top_scale = 4};
const adpcm_scheme voc_adpcm2 = {
    .code_count = 4, .widths = {2, 2, 2, 2}, .large = 1, .top_scale = 5};

static void store_le32(uint8_t *out, uint32_t value) {
    const uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                             (uint8_t)(value >> 24)};
    memcpy(out, bytes, sizeof bytes);
}

/* ---- To 8 bits ------------------------------------------------------------------------------ */

/* The change of level that each code of a byte asks for. Gives the scale after the last. */
static unsigned read_codes(const adpcm_scheme *scheme, unsigned byte, unsigned scale, int *deltas) {
    unsigned bits_left = 8;
    for (unsigned i = 0; i < scheme->code_count; i++) {
        bits_left -= scheme->widths[i];
        unsigned code = byte >> bits_left;
        unsigned sign = 1u << (scheme->widths[i] - 1);
        unsigned magnitude = code & (sign - 1);
        int delta = adpcm_delta(magnitude, scale);
        deltas[i] = code & sign ? -delta : delta;
        if (magnitude == 0 && scale > 0) {
            scale--;
        } else if (magnitude >= scheme->large && scale < scheme->top_scale) {
            scale++;
        }
    }
    return scale;
}

static adpcm_move sum_deltas(const int *deltas, unsigned count) {
    uint32_t offsets = 0;
    int offset = 0;
    int dip = 0;
    int peak = 0;
    for (unsigned i = 0; i < count; i++) {
        offset += deltas[i];
        offsets += (uint32_t)offset << (8 * i);
        dip = offset < dip ? offset : dip;
        peak = offset > peak ? offset : peak;
    }
    return (adpcm_move){.offsets = offsets,
                        .net = (int16_t)offset,
                        .lowest = (uint8_t)-dip,
                        .room = (uint8_t)adpcm_clamp(256 - (peak - dip), 0, UINT8_MAX)};
}

void voc_adpcm_build(adpcm_table *table, const adpcm_scheme *scheme) {
    table->scheme = scheme;
    for (unsigned byte = 0; byte <= UINT8_MAX; byte++) {
        table->next_scales[byte] = 0;
        for (unsigned scale = 0; scale <= scheme->top_scale; scale++) {
            int deltas[ADPCM_CODES_MAX];
            uint64_t next = read_codes(scheme, byte, scale, deltas);
            table->next_scales[byte] |= (8 * next) << (8 * scale);
            table->moves[byte][scale] = sum_deltas(deltas, scheme->code_count);
        }
    }
}

/* One byte, a code at a time. Gives the level after it. */
__attribute__((noinline)) static int expand_clipping(const adpcm_scheme *scheme, adpcm_state state,
                                                     unsigned byte, uint8_t *out) {
    int deltas[ADPCM_CODES_MAX];
    read_codes(scheme, byte, state.scale, deltas);
    for (unsigned i = 0; i < scheme->code_count; i++) {
        state.level = adpcm_clamp(state.level + deltas[i], 0, UINT8_MAX);
        out[i] = (uint8_t)state.level;
    }
    return state.level;
}

/* No load waits for the byte before it: the scale moves on by a shift, the level by an addition. */
static void expand_bytes(const adpcm_table *table, adpcm_state *state, rd_span codes,
                         uint8_t *out) {
    const size_t code_count = table->scheme->code_count;
    int level = state->level;
    size_t shift = 8 * state->scale;
    for (size_t i = 0; i < codes.size; i++, out += code_count) {
        uint8_t byte = codes.data[i];
        const adpcm_move *move = &table->moves[byte][shift / 8];
        if (__builtin_expect((unsigned)(level - move->lowest) < move->room, true)) {
            store_le32(out, (uint32_t)level * 0x01010101u + move->offsets);
            level += move->net;
        } else {
            adpcm_state before = {level, (unsigned)shift / 8};
            level = expand_clipping(table->scheme, before, byte, out);
        }
        shift = (uint8_t)(table->next_scales[byte] >> shift);
    }
    *state = (adpcm_state){level, (unsigned)shift / 8};
}

void voc_adpcm_expand(const adpcm_table *table, uint32_t cpu, adpcm_state *state, rd_span codes,
                      uint8_t *out) {
    size_t done = 0;
#if RD_HAVE_AVX2
    if (cpu & RD_CPU_AVX2) {
        done = voc_adpcm_expand_lanes(table->scheme, state, codes, out);
    }
#else
    (void)cpu;
#endif
    rd_span rest = {codes.data + done, codes.size - done};
    expand_bytes(table, state, rest, out + done * table->scheme->code_count);
}

/* ---- To 16 bits ----------------------------------------------------------------------------- */

enum { STEP_MIN = 511, STEP_MAX = 32767, LEAK = 254 /* 256ths of the level that are kept */ };

adpcm16_state voc_adpcm16_start(bool is_stereo) {
    return (adpcm16_state){is_stereo, {.step = STEP_MIN}, {.step = STEP_MIN}};
}

static inline uint32_t next_sample(adpcm16_channel *channel, unsigned code) {
    static const int16_t growth[8] = {230, 230, 230, 230, 307, 409, 512, 614}; /* in 256ths */
    int32_t magnitude = (int32_t)(code & 7);
    int32_t sign = 1 - (int32_t)(code & 8) / 4; /* a branch here could not be predicted */
    int32_t delta = (2 * magnitude + 1) * channel->step >> 3;
    channel->level = adpcm_clamp((channel->level * LEAK >> 8) + sign * delta, INT16_MIN, INT16_MAX);
    channel->step = adpcm_clamp(channel->step * growth[magnitude] >> 8, STEP_MIN, STEP_MAX);
    return (uint16_t)channel->level;
}

static inline void expand_pairs(adpcm16_channel *high, adpcm16_channel *low, rd_span codes,
                                uint8_t *out) {
    for (size_t i = 0; i < codes.size; i++) {
        unsigned byte = codes.data[i];
        uint32_t first = next_sample(high, byte >> 4);
        uint32_t second = next_sample(low, byte & 15);
        store_le32(out + 4 * i, first | second << 16);
    }
}

/* Works on a copy, which can stay in registers because `out` cannot point at it. */
void voc_adpcm16_expand(adpcm16_state *state, rd_span codes, uint8_t *out) {
    adpcm16_state copy = *state;
    if (copy.is_stereo) {
        expand_pairs(&copy.left, &copy.right, codes, out);
    } else {
        expand_pairs(&copy.left, &copy.left, codes, out);
    }
    *state = copy;
}
