/* Each byte, each pair of rows and each pair of planes is put in one of a few classes, and a tile's
 * points are the sum of its classes' weights. There are two sums. `art` tells pictures from code
 * and tables. `fit` tells the true start from its neighbours, which cut through a tile or mix up
 * planes.
 *
 * The loops have fixed lengths and no early exits, so that compilers vectorise them. */
#include "roms/clues.h"

#include "roms/weights.h"

enum {
    STARTS = CLUES_BLOCK + CLUES_TILE, /* a block's offsets, and their neighbours */
    ROWS = STARTS + CLUES_TILE,        /* where a row of a tile at one of those can be */
    BYTES = ROWS + CLUES_TILE,
    DOUBT = 58,        /* taken from every tile: most of a ROM is something else */
    BLANK_POINTS = -16 /* 16 equal bytes may be an empty tile, or filler */
};

/* How far it is to the same plane of the next row, and to the other plane of this one. */
typedef struct tile_steps {
    size_t row, plane;
} tile_steps;

/* Of the tile at each offset. */
typedef struct tile_sums {
    int16_t art[STARTS], fit[STARTS];
} tile_sums;

/* ---- Classes, in the order of weights.h ----------------------------------------------------- */

enum { ROW_CLEAR, ROW_SET, ROW_ONE_EDGE, ROW_EDGES_MAX = 5 };
enum { PAIR_SAME_FLAT, PAIR_SAME, PAIR_BOTH_FLAT, PAIR_ONE_FLAT, PAIR_KINDS };
enum { LINK_SLOPE = PAIR_KINDS, LINK_COUNTING, LINK_ONE_CHANGE, LINK_CHANGES_MAX = 4 };
enum { MIX_COUNTING = PAIR_KINDS, MIX_INVERSE, MIX_NESTED, MIX_APART, MIX_UNRELATED };
enum { REACH_NONE, REACH_4_BITS, REACH_6_BITS, REACH_7_BITS, REACH_LEFT, REACH_ALL };
enum { MARGIN_CLEAR, MARGIN_FLAT, MARGIN_DRAWN };

/* Unlike && and ||, these never branch. */
static inline bool both(bool a, bool b) {
    return a & b;
}

static inline bool either(bool a, bool b) {
    return a | b;
}

static inline bool is_flat(uint8_t row) {
    return (uint8_t)(row + 1) <= 1;
}

static inline uint8_t count_ones(uint8_t bits, uint8_t most) {
    bits = (uint8_t)((bits & 0x55) + (bits >> 1 & 0x55));
    bits = (uint8_t)((bits & 0x33) + (bits >> 2 & 0x33));
    bits = (uint8_t)((bits & 0x0F) + (bits >> 4));
    return bits < most ? bits : most;
}

/* The pixels that differ from the one on their left. */
static inline uint8_t edges(uint8_t row) {
    return (row ^ row >> 1) & 0x7F;
}

static inline uint8_t beside_edges(uint8_t row) {
    return (uint8_t)(edges(row) | edges(row) << 1);
}

static inline uint8_t row_class(uint8_t row) {
    uint8_t kind = (uint8_t)(ROW_ONE_EDGE - 1 + count_ones(edges(row), ROW_EDGES_MAX));
    return row == 0 ? ROW_CLEAR : kind; /* no edges give ROW_SET */
}

/* In this and the next two, a later line outranks an earlier one. */
static inline uint8_t pair_class(uint8_t a, uint8_t b, uint8_t kind) {
    kind = either(is_flat(a), is_flat(b)) ? PAIR_ONE_FLAT : kind;
    kind = both(is_flat(a), is_flat(b)) ? PAIR_BOTH_FLAT : kind;
    kind = a == b ? PAIR_SAME : kind;
    return both(a == b, is_flat(a)) ? PAIR_SAME_FLAT : kind;
}

/* From one row to the next an outline moves by a pixel, whereas a table counts. */
static inline uint8_t link_class(uint8_t above, uint8_t below) {
    uint8_t changes = above ^ below;
    uint8_t jumps = changes & (uint8_t) ~(beside_edges(above) & beside_edges(below));
    uint8_t distance = (uint8_t)(above > below ? above - below : below - above);
    uint8_t kind = (uint8_t)(LINK_ONE_CHANGE - 1 + count_ones(changes, LINK_CHANGES_MAX));
    kind = distance <= 2 ? LINK_COUNTING : kind;
    kind = jumps == 0 ? LINK_SLOPE : kind;
    return pair_class(above, below, kind);
}

/* A row seldom has all four colours, and each missing one ties its planes together. */
static inline uint8_t mix_class(uint8_t low, uint8_t high) {
    uint8_t shared = low & high;
    uint8_t covered = low | high;
    uint8_t kind = either(shared == 0, covered == 0xFF) ? MIX_APART : MIX_UNRELATED;
    kind = either(shared == low, shared == high) ? MIX_NESTED : kind;
    kind = both(shared == 0, covered == 0xFF) ? MIX_INVERSE : kind;
    kind = high == (uint8_t)(low + 1) ? MIX_COUNTING : kind;
    return pair_class(low, high, kind);
}

/* Maps, text and music are small numbers, which leave the left of a tile empty. */
static inline uint8_t reach_class(uint8_t columns) {
    uint8_t width = (uint8_t)((columns > 0) + (columns >= 0x10) + (columns >= 0x40));
    uint8_t wide = (columns & 7) == 0 ? REACH_LEFT : REACH_ALL;
    return columns < 0x80 ? width : wide;
}

static inline uint8_t margin_class(uint8_t low, uint8_t high) {
    uint8_t kind = both(is_flat(low), is_flat(high)) ? MARGIN_FLAT : MARGIN_DRAWN;
    return (low | high) == 0 ? MARGIN_CLEAR : kind;
}

/* ---- Sums ----------------------------------------------------------------------------------- */

/* Adds the terms of a tile's first rows to its sum. */
static void add_rows(int16_t *restrict sums, const int16_t *restrict terms, size_t step,
                     size_t count) {
    for (size_t row = 0; row < count; row++, terms += step) {
        for (size_t i = 0; i < STARTS; i++) {
            sums[i] = (int16_t)(sums[i] + terms[i]);
        }
    }
}

/* The same for terms that each plane has. */
static void add_planes(int16_t *sums, const int16_t terms[BYTES], tile_steps steps, size_t count) {
    int16_t rows[ROWS];
    for (size_t i = 0; i < ROWS; i++) {
        rows[i] = (int16_t)(terms[i] + terms[i + steps.plane]);
    }
    add_rows(sums, rows, steps.row, count);
}

static void weigh(int16_t *restrict terms, const uint8_t *restrict classes,
                  const int16_t *weights) {
#pragma GCC unroll 8
    for (size_t i = 0; i < BYTES; i++) {
        terms[i] = weights[classes[i]];
    }
}

/* Maps have runs of one number, and tables have records that repeat. */
static void add_bytes(tile_sums *sums, const uint8_t *bytes, tile_steps steps) {
    uint8_t classes[BYTES];
    int16_t terms[BYTES];
    for (size_t i = 0; i < BYTES; i++) {
        classes[i] = row_class(bytes[i]);
    }
    weigh(terms, classes, art_row);
    for (size_t i = 0; i < BYTES; i++) {
        const uint8_t *at = bytes + i;
        bool is_run = !is_flat(*at) & (*at == at[1]) & (*at == at[2]) & (*at == at[3]);
        bool is_echo = !is_flat(*at) & (*at == at[CLUES_TILE]);
        terms[i] = (int16_t)(terms[i] + is_run * art_run + is_echo * art_echo);
    }
    add_planes(sums->art, terms, steps, TILES_SIDE);
}

static void add_links(tile_sums *sums, const uint8_t *bytes, tile_steps steps) {
    uint8_t classes[BYTES];
    int16_t terms[BYTES];
    for (size_t i = 0; i < BYTES; i++) {
        classes[i] = link_class(bytes[i], bytes[i + steps.row]);
    }
    weigh(terms, classes, art_link);
    add_planes(sums->art, terms, steps, TILES_SIDE - 1);
    weigh(terms, classes, fit_link);
    add_planes(sums->fit, terms, steps, TILES_SIDE - 1);
}

static void add_mixes(tile_sums *sums, const uint8_t *bytes, tile_steps steps) {
    uint8_t classes[BYTES];
    int16_t terms[BYTES];
    for (size_t i = 0; i < BYTES; i++) {
        classes[i] = mix_class(bytes[i], bytes[i + steps.plane]);
    }
    weigh(terms, classes, art_mix);
    add_rows(sums->art, terms, steps.row, TILES_SIDE);
    weigh(terms, classes, fit_mix);
    add_rows(sums->fit, terms, steps.row, TILES_SIDE);
}

/* Letters and sprites tend to end in an empty row. */
static void add_margins(tile_sums *sums, const uint8_t *bytes, tile_steps steps) {
    uint8_t classes[BYTES];
    int16_t terms[BYTES];
    for (size_t i = 0; i < BYTES; i++) {
        classes[i] = margin_class(bytes[i], bytes[i + steps.plane]);
    }
    weigh(terms, classes, fit_top);
    add_rows(sums->fit, terms, 0, 1);
    weigh(terms, classes, fit_bottom);
    add_rows(sums->fit, terms + (TILES_SIDE - 1) * steps.row, 0, 1);
}

/* ORs each of the first STARTS bytes with those after it, `count` in all: from 8 to 16. */
static inline void merge_following(uint8_t bits[BYTES], size_t count) {
    const size_t steps[] = {1, 2, 4, count - 8};
#pragma GCC unroll 4
    for (size_t step = 0; step < RD_COUNT(steps); step++) {
        for (size_t i = 0; i < ROWS; i++) {
            bits[i] |= bits[i + steps[step]];
        }
    }
}

static void add_reach(tile_sums *sums, const uint8_t *bytes) {
    uint8_t classes[BYTES];
    int16_t terms[BYTES];
    for (size_t i = 0; i < BYTES; i++) {
        classes[i] = is_flat(bytes[i]) ? 0 : bytes[i];
    }
    merge_following(classes, CLUES_TILE);
    for (size_t i = 0; i < BYTES; i++) {
        classes[i] = reach_class(classes[i]);
    }
    weigh(terms, classes, art_reach);
    add_rows(sums->art, terms, 0, 1);
}

/* A fit counts only by how much it beats the mean of the 16 around it. */
static void total(int16_t *restrict points, const tile_sums *sums) {
    int16_t around[CLUES_BLOCK] = {0};
    for (size_t shift = 0; shift < CLUES_TILE; shift++) {
        for (size_t i = 0; i < CLUES_BLOCK; i++) {
            around[i] = (int16_t)(around[i] + sums->fit[i + shift]);
        }
    }
    for (size_t i = 0; i < CLUES_BLOCK; i++) {
        int16_t mean = (int16_t)(around[i] / CLUES_TILE);
        points[i] =
            (int16_t)(sums->art[CLUES_BEFORE + i] + sums->fit[CLUES_BEFORE + i] - mean - DOUBT);
    }
}

static void rate_blanks(int16_t *restrict points, const uint8_t *restrict block) {
    uint8_t changes[BYTES];
    for (size_t i = 0; i < BYTES; i++) {
        changes[i] = block[i] ^ block[i + 1];
    }
    merge_following(changes, CLUES_TILE - 1);
    for (size_t i = 0; i < CLUES_BLOCK; i++) {
        points[i] = (int16_t)(changes[i] == 0 ? BLANK_POINTS : points[i]);
    }
}

static void rate_tiles(int16_t *points, const uint8_t *bytes, tile_steps steps) {
    _Static_assert(BYTES + CLUES_TILE == CLUES_BEFORE + CLUES_BLOCK + CLUES_AFTER, "all are read");
    tile_sums sums = {0};
    add_bytes(&sums, bytes, steps);
    add_links(&sums, bytes, steps);
    add_mixes(&sums, bytes, steps);
    add_margins(&sums, bytes, steps);
    add_reach(&sums, bytes);
    total(points, &sums);
}

void roms_rate_block(int16_t points[CLUES_BLOCK], const uint8_t *block, tiles_layout layout) {
    tile_steps steps = layout == TILES_GB ? (tile_steps){2, 1} : (tile_steps){1, TILES_SIDE};
    bool is_filler = memcmp(block, block + 1, CLUES_BLOCK + CLUES_TILE) == 0;
    if (is_filler) {
        memset(points, 0, CLUES_BLOCK * sizeof *points);
    } else {
        rate_tiles(points, block - CLUES_BEFORE, steps);
    }
    rate_blanks(points, block);
}
