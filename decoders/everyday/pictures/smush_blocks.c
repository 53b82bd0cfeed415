/* SMUSH codec 37: whole pictures, or blocks of 4x4 that are new or moved from the picture before.
 */
#include "pictures/smush_codecs.h"

enum { METHOD_AT = 0, MOTIONS_AT = 1, SEQUENCE_AT = 2, FLAGS_AT = 12, HEADER_SIZE = 16 };
enum { PLAIN, BLOCKS_IN_RUNS, RUNS, BLOCKS, BLOCKS_WITH_SKIPS };
enum { SWAPS_ON_ODD_ONLY = 1, HAS_FILLS = 4 };
enum { SKIP = 0, FILL_BLOCK = 0xFD, FILL_ROWS = 0xFE, NEW_BLOCK = 0xFF };
enum { SIDE = 4, BLOCK_PIXELS = SIDE * SIDE, LONGEST_CODE = 1 + BLOCK_PIXELS };
enum { GRID_MOTIONS, WIDE_MOTIONS, NEAR_MOTIONS, MOTION_COUNT = 255, FARTHEST_MOTION = 31 };

/* ---- The format's three sets of motions, as x and y ----------------------------------------- */

static const int8_t grid_steps[16] = {0, 1, 2, 3, 5, 8, 13, 21, -1, -2, -3, -5, -8, -13, -17, -21};

/* clang-format off */
static const int8_t wide_motions[MOTION_COUNT][2] = {
    {0, 0}, {-8, -29}, {8, -29}, {-18, -25}, {17, -25}, {0, -23}, {-6, -22}, {6, -22}, {-13, -19},
    {12, -19}, {0, -18}, {25, -18}, {-25, -17}, {-5, -17}, {5, -17}, {-10, -15}, {10, -15},
    {0, -14}, {-4, -13}, {4, -13}, {19, -13}, {-19, -12}, {-8, -11}, {-2, -11}, {0, -11}, {2, -11},
    {8, -11}, {-15, -10}, {-4, -10}, {4, -10}, {15, -10}, {-6, -9}, {-1, -9}, {1, -9}, {6, -9},
    {-29, -8}, {-11, -8}, {-8, -8}, {-3, -8}, {3, -8}, {8, -8}, {11, -8}, {29, -8}, {-5, -7},
    {-2, -7}, {0, -7}, {2, -7}, {5, -7}, {-22, -6}, {-9, -6}, {-6, -6}, {-3, -6}, {-1, -6}, {1, -6},
    {3, -6}, {6, -6}, {9, -6}, {22, -6}, {-17, -5}, {-7, -5}, {-4, -5}, {-2, -5}, {0, -5}, {2, -5},
    {4, -5}, {7, -5}, {17, -5}, {-13, -4}, {-10, -4}, {-5, -4}, {-3, -4}, {-1, -4}, {0, -4},
    {1, -4}, {3, -4}, {5, -4}, {10, -4}, {13, -4}, {-8, -3}, {-6, -3}, {-4, -3}, {-3, -3}, {-2, -3},
    {-1, -3}, {0, -3}, {1, -3}, {2, -3}, {4, -3}, {6, -3}, {8, -3}, {-11, -2}, {-7, -2}, {-5, -2},
    {-3, -2}, {-2, -2}, {-1, -2}, {0, -2}, {1, -2}, {2, -2}, {3, -2}, {5, -2}, {7, -2}, {11, -2},
    {-9, -1}, {-6, -1}, {-4, -1}, {-3, -1}, {-2, -1}, {-1, -1}, {0, -1}, {1, -1}, {2, -1}, {3, -1},
    {4, -1}, {6, -1}, {9, -1}, {-31, 0}, {-23, 0}, {-18, 0}, {-14, 0}, {-11, 0}, {-7, 0}, {-5, 0},
    {-4, 0}, {-3, 0}, {-2, 0}, {-1, 0}, {0, -31}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}, {7, 0},
    {11, 0}, {14, 0}, {18, 0}, {23, 0}, {31, 0}, {-9, 1}, {-6, 1}, {-4, 1}, {-3, 1}, {-2, 1},
    {-1, 1}, {0, 1}, {1, 1}, {2, 1}, {3, 1}, {4, 1}, {6, 1}, {9, 1}, {-11, 2}, {-7, 2}, {-5, 2},
    {-3, 2}, {-2, 2}, {-1, 2}, {0, 2}, {1, 2}, {2, 2}, {3, 2}, {5, 2}, {7, 2}, {11, 2}, {-8, 3},
    {-6, 3}, {-4, 3}, {-2, 3}, {-1, 3}, {0, 3}, {1, 3}, {2, 3}, {3, 3}, {4, 3}, {6, 3}, {8, 3},
    {-13, 4}, {-10, 4}, {-5, 4}, {-3, 4}, {-1, 4}, {0, 4}, {1, 4}, {3, 4}, {5, 4}, {10, 4}, {13, 4},
    {-17, 5}, {-7, 5}, {-4, 5}, {-2, 5}, {0, 5}, {2, 5}, {4, 5}, {7, 5}, {17, 5}, {-22, 6}, {-9, 6},
    {-6, 6}, {-3, 6}, {-1, 6}, {1, 6}, {3, 6}, {6, 6}, {9, 6}, {22, 6}, {-5, 7}, {-2, 7}, {0, 7},
    {2, 7}, {5, 7}, {-29, 8}, {-11, 8}, {-8, 8}, {-3, 8}, {3, 8}, {8, 8}, {11, 8}, {29, 8}, {-6, 9},
    {-1, 9}, {1, 9}, {6, 9}, {-15, 10}, {-4, 10}, {4, 10}, {15, 10}, {-8, 11}, {-2, 11}, {0, 11},
    {2, 11}, {8, 11}, {19, 12}, {-19, 13}, {-4, 13}, {4, 13}, {0, 14}, {-10, 15}, {10, 15},
    {-5, 17}, {5, 17}, {25, 17}, {-25, 18}, {0, 18}, {-12, 19}, {13, 19}, {-6, 22}, {6, 22},
    {0, 23}, {-17, 25}, {18, 25}, {-8, 29}, {8, 29}, {0, 31},
};

static const int8_t near_motions[MOTION_COUNT][2] = {
    {0, 0}, {-6, -22}, {6, -22}, {-13, -19}, {12, -19}, {0, -18}, {-5, -17}, {5, -17}, {-10, -15},
    {10, -15}, {0, -14}, {-4, -13}, {4, -13}, {19, -13}, {-19, -12}, {-8, -11}, {-2, -11}, {0, -11},
    {2, -11}, {8, -11}, {-15, -10}, {-4, -10}, {4, -10}, {15, -10}, {-6, -9}, {-1, -9}, {1, -9},
    {6, -9}, {-11, -8}, {-8, -8}, {-3, -8}, {0, -8}, {3, -8}, {8, -8}, {11, -8}, {-5, -7}, {-2, -7},
    {0, -7}, {2, -7}, {5, -7}, {-22, -6}, {-9, -6}, {-6, -6}, {-3, -6}, {-1, -6}, {1, -6}, {3, -6},
    {6, -6}, {9, -6}, {22, -6}, {-17, -5}, {-7, -5}, {-4, -5}, {-2, -5}, {-1, -5}, {0, -5}, {1, -5},
    {2, -5}, {4, -5}, {7, -5}, {17, -5}, {-13, -4}, {-10, -4}, {-5, -4}, {-3, -4}, {-2, -4},
    {-1, -4}, {0, -4}, {1, -4}, {2, -4}, {3, -4}, {5, -4}, {10, -4}, {13, -4}, {-8, -3}, {-6, -3},
    {-4, -3}, {-3, -3}, {-2, -3}, {-1, -3}, {0, -3}, {1, -3}, {2, -3}, {3, -3}, {4, -3}, {6, -3},
    {8, -3}, {-11, -2}, {-7, -2}, {-5, -2}, {-4, -2}, {-3, -2}, {-2, -2}, {-1, -2}, {0, -2},
    {1, -2}, {2, -2}, {3, -2}, {4, -2}, {5, -2}, {7, -2}, {11, -2}, {-9, -1}, {-6, -1}, {-5, -1},
    {-4, -1}, {-3, -1}, {-2, -1}, {-1, -1}, {0, -1}, {1, -1}, {2, -1}, {3, -1}, {4, -1}, {5, -1},
    {6, -1}, {9, -1}, {-23, 0}, {-18, 0}, {-14, 0}, {-11, 0}, {-7, 0}, {-5, 0}, {-4, 0}, {-3, 0},
    {-2, 0}, {-1, 0}, {0, -23}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}, {7, 0}, {11, 0}, {14, 0},
    {18, 0}, {23, 0}, {-9, 1}, {-6, 1}, {-5, 1}, {-4, 1}, {-3, 1}, {-2, 1}, {-1, 1}, {0, 1}, {1, 1},
    {2, 1}, {3, 1}, {4, 1}, {5, 1}, {6, 1}, {9, 1}, {-11, 2}, {-7, 2}, {-5, 2}, {-4, 2}, {-3, 2},
    {-2, 2}, {-1, 2}, {0, 2}, {1, 2}, {2, 2}, {3, 2}, {4, 2}, {5, 2}, {7, 2}, {11, 2}, {-8, 3},
    {-6, 3}, {-4, 3}, {-3, 3}, {-2, 3}, {-1, 3}, {0, 3}, {1, 3}, {2, 3}, {3, 3}, {4, 3}, {6, 3},
    {8, 3}, {-13, 4}, {-10, 4}, {-5, 4}, {-3, 4}, {-2, 4}, {-1, 4}, {0, 4}, {1, 4}, {2, 4}, {3, 4},
    {5, 4}, {10, 4}, {13, 4}, {-17, 5}, {-7, 5}, {-4, 5}, {-2, 5}, {-1, 5}, {0, 5}, {1, 5}, {2, 5},
    {4, 5}, {7, 5}, {17, 5}, {-22, 6}, {-9, 6}, {-6, 6}, {-3, 6}, {-1, 6}, {1, 6}, {3, 6}, {6, 6},
    {9, 6}, {22, 6}, {-5, 7}, {-2, 7}, {0, 7}, {2, 7}, {5, 7}, {-11, 8}, {-8, 8}, {-3, 8}, {0, 8},
    {3, 8}, {8, 8}, {11, 8}, {-6, 9}, {-1, 9}, {1, 9}, {6, 9}, {-15, 10}, {-4, 10}, {4, 10},
    {15, 10}, {-8, 11}, {-2, 11}, {0, 11}, {2, 11}, {8, 11}, {19, 12}, {-19, 13}, {-4, 13}, {4, 13},
    {0, 14}, {-10, 15}, {10, 15}, {-5, 17}, {5, 17}, {0, 18}, {-12, 19}, {13, 19}, {-6, 22},
    {6, 22}, {0, 23},
};
/* clang-format on */

static void find_distances(ptrdiff_t distances[MOTION_COUNT], unsigned set, size_t stride) {
    for (size_t code = 0; code < MOTION_COUNT; code++) {
        const int8_t on_grid[2] = {grid_steps[code % 16], grid_steps[code / 16]};
        const int8_t *motion = set == GRID_MOTIONS   ? on_grid
                               : set == WIDE_MOTIONS ? wide_motions[code]
                                                     : near_motions[code];
        distances[code] = motion[0] + motion[1] * (ptrdiff_t)stride;
    }
}

/* ---- Pictures ------------------------------------------------------------------------------- */

static size_t in_whole_blocks(uint32_t side) {
    return SIDE * (size_t)rd_groups(side, SIDE);
}

/* Each plane has a margin of zeros, as far as a motion reaches. */
smush_blocks smush_blocks_begin(rd_job *job, uint32_t width, uint32_t height) {
    size_t margin = FARTHEST_MOTION * (in_whole_blocks(width) + 1);
    size_t size = in_whole_blocks(width) * in_whole_blocks(height);
    size_t codes_size = (size / BLOCK_PIXELS + 1) * LONGEST_CODE;
    uint8_t *memory = rd_allocate(job, 3 * margin + 2 * size + codes_size);
    if (memory == NULL) {
        return (smush_blocks){0};
    }
    return (smush_blocks){.shown = memory + margin,
                          .hidden = memory + 2 * margin + size,
                          .codes = memory + 3 * margin + 2 * size,
                          .plane_size = size};
}

static inline void copy_block(uint8_t *block, size_t stride, const uint8_t *source,
                              size_t source_stride) {
    for (size_t y = 0; y < SIDE; y++) {
        memcpy(block + y * stride, source + y * source_stride, SIDE);
    }
}

/* Gives the size of the codes that it took. There must be room for the longest for each block. */
static size_t apply_codes(const smush_blocks *blocks, const uint8_t *header, size_t stride,
                          size_t size) {
    ptrdiff_t distances[MOTION_COUNT];
    find_distances(distances, header[MOTIONS_AT], stride);
    bool has_skips = header[METHOD_AT] == BLOCKS_WITH_SKIPS;
    bool has_fills = header[METHOD_AT] != BLOCKS_IN_RUNS && (header[FLAGS_AT] & HAS_FILLS) != 0;
    const uint8_t *next = blocks->codes;
    unsigned skipped = 0;
    for (size_t row = 0; row < size; row += SIDE * stride) {
        for (size_t at = row; at < row + stride; at += SIDE) {
            uint8_t *block = blocks->shown + at;
            unsigned code = skipped > 0 ? SKIP : *next++;
            if (code == NEW_BLOCK) {
                copy_block(block, stride, next, SIDE);
                next += BLOCK_PIXELS;
            } else if (has_fills && code >= FILL_BLOCK) {
                for (size_t y = 0; y < SIDE; y++) {
                    memset(block + y * stride, next[code == FILL_ROWS ? y : 0], SIDE);
                }
                next += code == FILL_ROWS ? SIDE : 1;
            } else {
                copy_block(block, stride, blocks->hidden + at + distances[code], stride);
                if (has_skips && code == SKIP) {
                    skipped = skipped > 0 ? skipped - 1 : *next++;
                }
            }
        }
    }
    return (size_t)(next - blocks->codes);
}

static void unpack_changes(smush_blocks *blocks, const uint8_t *header, size_t stride, size_t size,
                           rd_reader *in) {
    if (header[SEQUENCE_AT] % 2 != 0 || (header[FLAGS_AT] & SWAPS_ON_ODD_ONLY) == 0) {
        uint8_t *last = blocks->shown;
        blocks->shown = blocks->hidden;
        blocks->hidden = last;
    }
    size_t room = size / BLOCK_PIXELS * LONGEST_CODE;
    size_t held = (size_t)rd_min(room, rd_left(in));
    if (header[METHOD_AT] == BLOCKS_IN_RUNS) {
        held = smush_unpack_runs(in, blocks->codes, room);
    } else {
        rd_bytes(in, blocks->codes, held);
    }
    if (apply_codes(blocks, header, stride, size) > held) {
        rd_fail(in, RD_CORRUPT, "a frame ends before its last block");
    }
}

static void unpack_whole(const smush_blocks *blocks, unsigned method, size_t size, rd_reader *in) {
    memset(blocks->shown, 0, blocks->plane_size);
    memset(blocks->hidden, 0, blocks->plane_size);
    if (method == PLAIN) {
        rd_bytes(in, blocks->shown, size);
    } else if (smush_unpack_runs(in, blocks->shown, blocks->plane_size) < size) {
        rd_fail(in, RD_CORRUPT, "a frame ends before its last pixel");
    }
}

size_t smush_blocks_unpack(smush_blocks *blocks, smush_object object, rd_reader *in) {
    uint8_t header[HEADER_SIZE];
    size_t stride = in_whole_blocks(object.width);
    if (!rd_bytes(in, header, sizeof header) || !rd_spend(in->job, blocks->plane_size / 64)) {
        return stride;
    }
    unsigned method = header[METHOD_AT];
    if (method > BLOCKS_WITH_SKIPS || header[MOTIONS_AT] > NEAR_MOTIONS) {
        rd_fail(in, RD_UNSUPPORTED, "codec 37 has no method %u with motions %u", method,
                header[MOTIONS_AT]);
    } else if (method == PLAIN || method == RUNS) {
        unpack_whole(blocks, method, stride * object.height, in);
    } else {
        unpack_changes(blocks, header, stride, stride * in_whole_blocks(object.height), in);
    }
    return stride;
}
