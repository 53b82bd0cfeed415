#include "shared/codecs/ima.h"

enum { SIGN = 8, MAGNITUDES = 8 };

#define DELTA(step, code) \
    ((step) / 8 + ((code) >> 2) * (step) + ((code) >> 1 & 1) * ((step) / 2) + \
     ((code)&1) * ((step) / 4))
#define STEP(s) \
    { \
        DELTA(s, 0), DELTA(s, 1), DELTA(s, 2), DELTA(s, 3), DELTA(s, 4), DELTA(s, 5), DELTA(s, 6), \
            DELTA(s, 7) \
    }

static const uint16_t deltas[IMA_LAST_INDEX + 1][MAGNITUDES] = {
    STEP(7),     STEP(8),     STEP(9),     STEP(10),    STEP(11),    STEP(12),    STEP(13),
    STEP(14),    STEP(16),    STEP(17),    STEP(19),    STEP(21),    STEP(23),    STEP(25),
    STEP(28),    STEP(31),    STEP(34),    STEP(37),    STEP(41),    STEP(45),    STEP(50),
    STEP(55),    STEP(60),    STEP(66),    STEP(73),    STEP(80),    STEP(88),    STEP(97),
    STEP(107),   STEP(118),   STEP(130),   STEP(143),   STEP(157),   STEP(173),   STEP(190),
    STEP(209),   STEP(230),   STEP(253),   STEP(279),   STEP(307),   STEP(337),   STEP(371),
    STEP(408),   STEP(449),   STEP(494),   STEP(544),   STEP(598),   STEP(658),   STEP(724),
    STEP(796),   STEP(876),   STEP(963),   STEP(1060),  STEP(1166),  STEP(1282),  STEP(1411),
    STEP(1552),  STEP(1707),  STEP(1878),  STEP(2066),  STEP(2272),  STEP(2499),  STEP(2749),
    STEP(3024),  STEP(3327),  STEP(3660),  STEP(4026),  STEP(4428),  STEP(4871),  STEP(5358),
    STEP(5894),  STEP(6484),  STEP(7132),  STEP(7845),  STEP(8630),  STEP(9493),  STEP(10442),
    STEP(11487), STEP(12635), STEP(13899), STEP(15289), STEP(16818), STEP(18500), STEP(20350),
    STEP(22385), STEP(24623), STEP(27086), STEP(29794), STEP(32767),
};

static const int8_t index_moves[MAGNITUDES] = {-1, -1, -1, -1, 2, 4, 6, 8};

static inline int clamp(int value, int least, int most) {
    value = value < least ? least : value;
    return value > most ? most : value;
}

static inline int16_t next_sample(int *level, int *index, unsigned code) {
    int delta = deltas[*index][code % MAGNITUDES];
    int sign = 1 - 2 * (int)(code / SIGN); /* a branch on it could not be predicted */
    *level = clamp(*level + sign * delta, INT16_MIN, INT16_MAX);
    *index = clamp(*index + index_moves[code % MAGNITUDES], 0, IMA_LAST_INDEX);
    return (int16_t)*level;
}

void ima_decode(ima_state *state, rd_span codes, int16_t *samples, size_t stride) {
    int level = state->level;
    int index = clamp(state->index, 0, IMA_LAST_INDEX);
    for (size_t i = 0; i < codes.size; i++) {
        unsigned pair = codes.data[i];
        samples[2 * i * stride] = next_sample(&level, &index, pair & 0x0F);
        samples[(2 * i + 1) * stride] = next_sample(&level, &index, pair >> 4);
    }
    *state = (ima_state){(int16_t)level, (uint8_t)index};
}
