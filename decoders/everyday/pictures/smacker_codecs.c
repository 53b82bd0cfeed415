#include "pictures/smacker_codecs.h"

#include "shared/codecs/bit_stream.h"

/* ---- Trees ---------------------------------------------------------------------------------- */

/* Nodes lie in the order of the file. A fork is followed by its child for bit 0, and holds the
 * place of the other. A leaf holds a value, or the rank of a recent one. */
enum { FORK = 1 << 30, RECENT = 1 << 29, RECENT_COUNT = 3 };
enum { BYTE_NODES = 2 * 256, WORD_NODES = 2 * (65536 + RECENT_COUNT) };

typedef struct byte_tree {
    uint32_t nodes[BYTE_NODES];
} byte_tree;

/* Where the next QUICK_BITS bits lead from the root: to a fork, or with fewer of them to a leaf. */
enum { QUICK_BITS = 10 };

typedef struct shortcut {
    uint32_t place, width;
} shortcut;

typedef struct word_tree {
    uint32_t recent[RECENT_COUNT];
    shortcut quick[1 << QUICK_BITS];
    uint32_t nodes[WORD_NODES];
} word_tree;

/* How the leaves of a tree of words are stored. */
typedef struct word_coding {
    byte_tree low, high;
    uint32_t escapes[RECENT_COUNT];
} word_coding;

typedef struct smacker_trees {
    word_tree masks, colors, pairs, kinds;
} smacker_trees;

CODEC_INLINE uint32_t get(bit_stream *bits, unsigned width) {
    return bits_get(bits, LSB_FIRST, width);
}

CODEC_INLINE uint32_t child_of(const uint32_t *nodes, uint32_t fork, uint32_t bit) {
    return bit != 0 ? nodes[fork] - FORK : fork + 1;
}

CODEC_INLINE uint32_t leaf_below(bit_stream *bits, const uint32_t *nodes, uint32_t at) {
    while (nodes[at] >= FORK) {
        at = child_of(nodes, at, get(bits, 1));
    }
    return nodes[at];
}

CODEC_INLINE uint32_t next_leaf(bit_stream *bits, const uint32_t *nodes) {
    return leaf_below(bits, nodes, 0);
}

CODEC_INLINE uint32_t next_word(bit_stream *bits, word_tree *tree) {
    bits_refill(bits, LSB_FIRST);
    shortcut start = tree->quick[bits_peek(bits, LSB_FIRST, QUICK_BITS)];
    bits_drop(bits, LSB_FIRST, start.width);
    uint32_t leaf = leaf_below(bits, tree->nodes, start.place);
    uint32_t word = leaf >= RECENT ? tree->recent[leaf - RECENT] : leaf;
    if (word != tree->recent[0]) {
        tree->recent[2] = tree->recent[1];
        tree->recent[1] = tree->recent[0];
        tree->recent[0] = word;
    }
    return word;
}

static uint32_t read_word_leaf(bit_stream *bits, const word_coding *coding) {
    uint32_t word = next_leaf(bits, coding->low.nodes);
    word |= next_leaf(bits, coding->high.nodes) << 8;
    for (uint32_t rank = 0; rank < RECENT_COUNT; rank++) {
        if (word == coding->escapes[rank]) {
            return RECENT + rank;
        }
    }
    return word;
}

/* Without a coding the leaves are plain bytes. Until a fork's second child comes, the fork holds
 * the link to the one that has waited longer, so no stack is needed. */
static void read_nodes(bit_stream *bits, uint32_t *nodes, uint32_t room,
                       const word_coding *coding) {
    uint32_t waiting = 0; /* the place behind the latest such fork */
    for (uint32_t count = 0; count < room;) {
        if (get(bits, 1) != 0) {
            nodes[count++] = waiting;
            waiting = count;
            continue;
        }
        nodes[count++] = coding != NULL ? read_word_leaf(bits, coding) : get(bits, 8);
        if (waiting == 0) {
            get(bits, 1);
            return;
        }
        uint32_t *fork = &nodes[waiting - 1];
        waiting = *fork;
        *fork = FORK + count;
    }
    nodes[0] = 0;
    bits_close(bits);
    rd_fail(bits->in, RD_CORRUPT, "a tree has more leaves than there are values");
}

/* A tree that is absent gives 0 for no bits. */
static void read_byte_tree(bit_stream *bits, byte_tree *tree) {
    tree->nodes[0] = 0;
    if (get(bits, 1) != 0) {
        read_nodes(bits, tree->nodes, BYTE_NODES, NULL);
    }
}

static void find_shortcuts(word_tree *tree) {
    for (uint32_t path = 0; path < RD_COUNT(tree->quick); path++) {
        shortcut way = {0};
        for (; way.width < QUICK_BITS && tree->nodes[way.place] >= FORK; way.width++) {
            way.place = child_of(tree->nodes, way.place, path >> way.width & 1);
        }
        tree->quick[path] = way;
    }
}

static void read_word_tree(bit_stream *bits, word_tree *tree) {
    if (get(bits, 1) == 0) {
        return;
    }
    word_coding coding;
    read_byte_tree(bits, &coding.low);
    read_byte_tree(bits, &coding.high);
    for (size_t rank = 0; rank < RECENT_COUNT; rank++) {
        coding.escapes[rank] = get(bits, 16);
    }
    read_nodes(bits, tree->nodes, WORD_NODES, &coding);
    find_shortcuts(tree);
}

bool smacker_read_trees(smacker_screen *screen, rd_reader *in) {
    smacker_trees *trees = rd_allocate(in->job, sizeof *trees);
    if (trees == NULL) {
        return false;
    }
    screen->trees = trees;
    bit_stream bits = bits_open(in);
    read_word_tree(&bits, &trees->masks);
    read_word_tree(&bits, &trees->colors);
    read_word_tree(&bits, &trees->pairs);
    read_word_tree(&bits, &trees->kinds);
    return bits_close(&bits);
}

/* ---- Pictures ------------------------------------------------------------------------------- */

enum { SIDE = SMACKER_BLOCK_SIDE, LONGEST_COUNTED_RUN = 59, FIRST_LONG_RUN = 128 };

typedef enum block_kind { TWO_COLORS, FULL, UNCHANGED, SOLID, DOUBLED, ROWS_DOUBLED } block_kind;

CODEC_INLINE void draw_two_colors(bit_stream *bits, smacker_trees *trees, uint8_t *block,
                                  size_t stride) {
    uint32_t colors = next_word(bits, &trees->colors);
    uint32_t mask = next_word(bits, &trees->masks);
    const uint32_t in_each_byte = 0x01010101;
    const uint32_t bit_to_each_byte = 1 | 1 << 7 | 1 << 14 | 1 << 21;
    uint32_t low = (colors & 0xFF) * in_each_byte;
    uint32_t difference = (colors ^ colors >> 8) & 0xFF;
    for (size_t y = 0; y < SIDE; y++, mask >>= SIDE) {
        uint32_t row = low ^ ((mask & 0xF) * bit_to_each_byte & in_each_byte) * difference;
        const uint8_t pixels[SIDE] = {(uint8_t)row, (uint8_t)(row >> 8), (uint8_t)(row >> 16),
                                      (uint8_t)(row >> 24)};
        memcpy(block + y * stride, pixels, SIDE);
    }
}

/* The right pair of pixels comes first. */
CODEC_INLINE void draw_full(bit_stream *bits, word_tree *pairs, uint8_t *block, size_t stride,
                            block_kind kind) {
    uint8_t row[SIDE] = {0};
    for (size_t y = 0; y < SIDE; y++) {
        if (kind == FULL || y % 2 == 0) {
            uint32_t right = next_word(bits, pairs);
            uint32_t left = kind == DOUBLED ? (right & 0xFF) * 0x101 : next_word(bits, pairs);
            row[0] = (uint8_t)left;
            row[1] = (uint8_t)(left >> 8);
            row[2] = (uint8_t)(kind == DOUBLED ? right >> 8 : right);
            row[3] = (uint8_t)(right >> 8);
        }
        memcpy(block + y * stride, row, SIDE);
    }
}

static void draw_solid(uint8_t color, uint8_t *block, size_t stride) {
    for (size_t y = 0; y < SIDE; y++) {
        memset(block + y * stride, color, SIDE);
    }
}

static uint32_t run_length(uint32_t code) {
    return code < LONGEST_COUNTED_RUN ? code + 1
                                      : (uint32_t)FIRST_LONG_RUN << (code - LONGEST_COUNTED_RUN);
}

void smacker_draw(const smacker_screen *screen, rd_reader *in) {
    smacker_trees *trees = screen->trees;
    word_tree *const all[] = {&trees->masks, &trees->colors, &trees->pairs, &trees->kinds};
    for (size_t i = 0; i < RD_COUNT(all); i++) {
        memset(all[i]->recent, 0, sizeof all[i]->recent);
    }
    size_t stride = screen->width;
    size_t across = stride / SIDE;
    size_t count = across * (screen->height / SIDE);
    bit_stream bits = bits_open(in);
    for (size_t at = 0; at < count && bits_ok(&bits);) {
        uint32_t code = next_word(&bits, &trees->kinds);
        size_t end = (size_t)rd_min(at + run_length(code >> 2 & 0x3F), count);
        block_kind kind = (block_kind)(code & 3);
        if (kind == FULL && screen->has_doubled_blocks) {
            kind = get(&bits, 1) != 0 ? DOUBLED : get(&bits, 1) != 0 ? ROWS_DOUBLED : FULL;
        }
        for (; kind != UNCHANGED && at < end && bits_ok(&bits); at++) {
            uint8_t *block = screen->pixels + SIDE * (at / across * stride + at % across);
            if (kind == TWO_COLORS) {
                draw_two_colors(&bits, trees, block, stride);
            } else if (kind == SOLID) {
                draw_solid((uint8_t)(code >> 8), block, stride);
            } else {
                draw_full(&bits, &trees->pairs, block, stride, kind);
            }
        }
        at = end;
    }
    bits_close(&bits);
}

/* ---- Sound ---------------------------------------------------------------------------------- */

enum { SAMPLE_FRAME_MAX = 4, SOUND_PIECE_MAX = 16 * 1024 * 1024 };

/* Each byte of a frame of samples has a tree of its own, for its difference from the last. */
static void write_differences(bit_stream *bits, size_t width, size_t frame_size, size_t size) {
    byte_tree trees[SAMPLE_FRAME_MAX];
    uint8_t frame[SAMPLE_FRAME_MAX] = {0};
    for (size_t i = 0; i < frame_size; i++) {
        read_byte_tree(bits, &trees[i]);
    }
    for (size_t i = frame_size; i > 0; i--) {
        frame[i - 1] = (uint8_t)get(bits, 8);
    }
    uint8_t batch[4096 + SAMPLE_FRAME_MAX];
    for (size_t done = 0; done < size && bits_ok(bits);) {
        size_t batch_size = (size_t)rd_min(size - done, sizeof batch - SAMPLE_FRAME_MAX);
        for (size_t at = 0; at < batch_size; at += frame_size) {
            uint32_t sum = 0;
            for (size_t i = 0; i < frame_size && done + at > 0; i++) {
                uint32_t carry = i % width != 0 ? sum >> 8 : 0;
                sum = frame[i] + next_leaf(bits, trees[i].nodes) + carry;
                frame[i] = (uint8_t)sum;
            }
            memcpy(batch + at, frame, sizeof frame);
        }
        rd_write(bits->in->job, batch, batch_size);
        done += batch_size;
    }
}

void smacker_unpack_sound(rd_reader *in, rd_sound sound) {
    uint32_t size = rd_u32le(in);
    uint32_t width = sound.bits / 8;
    uint32_t frame_size = width * sound.channels;
    bit_stream bits = bits_open(in);
    bool has_samples = get(&bits, 1) != 0;
    uint32_t shape = get(&bits, 2);
    bool fits = shape == sound.channels - 1 + 2 * (width - 1) && size % frame_size == 0 &&
                size <= SOUND_PIECE_MAX;
    if (has_samples && fits && rd_spend(in->job, size)) {
        write_differences(&bits, width, frame_size, size);
    }
    bits_close(&bits);
    if (has_samples && !fits) {
        rd_fail(in, RD_CORRUPT, "a piece of sound does not fit its track");
    }
}
