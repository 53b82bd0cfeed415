/* The run-length kernel on tiles, a block at a time as jazz-tiles calls it. Its files are
 * BLOCKS.nnn. */
#include "encoders/jazz/rle.h"
#include "jazz/block.h"
#include "jazz/tile_set.h"
#include "kernel.h"
#include "shared/palette.h"
#include "support/rng.h"

/* Enough tokens that no branch predictor can learn them by heart. */
enum { MADE_UP_TILES = 1440, RUN_PERCENT = 60 };

typedef struct tile_blocks {
    buffer bytes;
    size_t count;
} tile_blocks;

typedef struct length_class {
    unsigned per_mille, shortest, longest;
} length_class;

/* As in the game's tile sets: runs have a median of 3 and a mean near 6.7, literals 2 and 3.5. */
static const length_class run_lengths[] = {
    {540, 2, 3}, {260, 4, 6}, {120, 7, 16}, {68, 17, 32}, {12, 33, 127}};
static const length_class literal_lengths[] = {{333, 1, 1},  {250, 2, 2},  {300, 3, 5},
                                               {100, 6, 14}, {15, 17, 32}, {2, 33, 64}};

static size_t draw_length(rng *random, const length_class *range) {
    for (unsigned lot = rng_below(random, 1000); lot >= range->per_mille; range++) {
        lot -= range->per_mille;
    }
    return rng_between(random, range->shortest, range->longest);
}

static void make_up_tile(tile_blocks *tiles, rng *random) {
    buffer tokens = {0};
    for (size_t left = JAZZ_TILE_BYTES - 1; left > 0;) {
        bool is_run = rng_chance(random, RUN_PERCENT);
        size_t length = rd_min(draw_length(random, is_run ? run_lengths : literal_lengths), left);
        put_u8(&tokens, is_run ? JAZZ_RUN_FLAG | length : length);
        for (size_t i = 0; i < (is_run ? 1 : length); i++) {
            put_u8(&tokens, rng_byte(random));
        }
        left -= length;
    }
    put_u8(&tokens, 0);
    put_u8(&tokens, rng_byte(random));
    put_le16(&tiles->bytes, tokens.size);
    put_and_free(&tiles->bytes, tokens);
    tiles->count++;
}

/* Adds the undamaged tiles of a file, if it is a tile set. */
static void gather_tiles(tile_blocks *tiles, buffer bytes) {
    rd_glimpse file = {.head = bytes.data, .head_size = bytes.size};
    size_t offset = 0;
    for (int i = 0; i < JAZZ_TILE_PALETTES; i++) {
        if (!jazz_head_has_block(&file, &offset, PALETTE_BYTES)) {
            return;
        }
    }
    while (rd_head_has(&file, offset, RD_LITERAL("ok"))) {
        offset += 2;
        for (int i = 0; i < JAZZ_BANK_TILES; i++) {
            size_t start = offset;
            if (!jazz_head_has_block(&file, &offset, JAZZ_TILE_BYTES)) {
                return;
            }
            put_bytes(&tiles->bytes, bytes.data + start, offset - start);
            tiles->count++;
        }
    }
}

static inline void unpack_tiles(const tile_blocks *tiles, uint8_t *out, bool is_tuned) {
    const uint8_t *block = tiles->bytes.data;
    const uint8_t *end = block + tiles->bytes.size;
    for (size_t room = tiles->count * JAZZ_TILE_BYTES; room > 0; room -= JAZZ_TILE_BYTES) {
        rd_span tokens = {block + 2, rd_le16(block)};
        block = tokens.data + tokens.size;
        if (is_tuned) {
            jazz_unpack(tokens, (size_t)(end - block), out, room);
        } else {
            jazz_unpack_plainly(tokens, out, room);
        }
        out += JAZZ_TILE_BYTES;
    }
}

static void tuned_pass(const void *input, uint8_t *output) {
    unpack_tiles(input, output, true);
}

static void plain_pass(const void *input, uint8_t *output) {
    unpack_tiles(input, output, false);
}

void measure_kernels(char *const *files) {
    tile_blocks tiles = {0};
    for (; *files != NULL; files++) {
        buffer bytes = kernel_read_file(*files);
        gather_tiles(&tiles, bytes);
        buffer_free(&bytes);
    }
    if (tiles.count == 0) {
        rng random = {1};
        while (tiles.count < MADE_UP_TILES) {
            make_up_tile(&tiles, &random);
        }
    }
    kernel_measure((kernel){.name = "jazz-rle",
                            .input = &tiles,
                            .output_size = tiles.count * JAZZ_TILE_BYTES,
                            .ours = tuned_pass,
                            .baseline = plain_pass});
    buffer_free(&tiles.bytes);
}
