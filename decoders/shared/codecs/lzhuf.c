#include "lzhuf.h"

enum {
    LITERALS = 256,
    LEAST_LENGTH = 3,
    MOST_NODES = 2 * LZHUF_SYMBOLS - 1,
    LEAF = MOST_NODES,   /* a leaf's `child` is this plus its symbol */
    MOST_WEIGHT = 0x8000 /* at which all are halved; so no code is longer than 22 bits */
};

/* Nodes are in order of rising weight, with siblings side by side and the root last. */
typedef struct tree {
    unsigned symbols, root;
    uint16_t weight[MOST_NODES + 1]; /* behind the root is one that no other reaches */
    uint16_t child[MOST_NODES];      /* the first of two */
    uint16_t parent[LEAF + LZHUF_SYMBOLS + 1];
} tree;

static inline void attach(tree *code, unsigned node, unsigned child) {
    code->child[node] = (uint16_t)child;
    code->parent[child] = (uint16_t)node;
    code->parent[child + (child < LEAF)] = (uint16_t)node;
}

/* Builds the tree over its leaves, which are the first nodes. */
static void join_leaves(tree *code) {
    for (unsigned pair = 0, count = code->symbols; count <= code->root; pair += 2, count++) {
        uint16_t weight = (uint16_t)(code->weight[pair] + code->weight[pair + 1]);
        unsigned node = count;
        for (; code->weight[node - 1] > weight; node--) {
            code->weight[node] = code->weight[node - 1];
            code->child[node] = code->child[node - 1];
        }
        code->weight[node] = weight;
        code->child[node] = (uint16_t)pair;
    }
    for (unsigned node = 0; node <= code->root; node++) {
        attach(code, node, code->child[node]);
    }
}

static void plant(tree *code, unsigned symbols) {
    *code = (tree){.symbols = symbols, .root = 2 * symbols - 2};
    for (unsigned symbol = 0; symbol < symbols; symbol++) {
        code->weight[symbol] = 1;
        code->child[symbol] = (uint16_t)(LEAF + symbol);
    }
    code->weight[code->root + 1] = UINT16_MAX;
    join_leaves(code);
}

static void halve_weights(tree *code) {
    unsigned leaves = 0;
    for (unsigned node = 0; node <= code->root; node++) {
        if (code->child[node] >= LEAF) {
            code->weight[leaves] = (uint16_t)((code->weight[node] + 1) / 2);
            code->child[leaves++] = code->child[node];
        }
    }
    join_leaves(code);
}

/* Exchanges a node with the last one of the same weight, and returns its new place. */
static inline unsigned promote(tree *code, unsigned node) {
    unsigned last = node + 1;
    while (code->weight[last + 1] == code->weight[node]) {
        last++;
    }
    unsigned child = code->child[node];
    attach(code, node, code->child[last]);
    attach(code, last, child);
    return last;
}

static inline void count_symbol(tree *code, unsigned symbol) {
    unsigned root = code->root;
    if (code->weight[root] == MOST_WEIGHT) {
        halve_weights(code);
    }
    for (unsigned node = code->parent[LEAF + symbol]; node != root; node = code->parent[node]) {
        if (code->weight[node] == code->weight[node + 1]) {
            node = promote(code, node);
        }
        code->weight[node]++;
    }
    code->weight[root]++;
}

CODEC_INLINE unsigned read_symbol(bit_stream *bits, tree *code) {
    unsigned child = code->child[code->root];
    while (child < LEAF) {
        child = code->child[child + bits_take(bits, MSB_FIRST, 1)];
    }
    count_symbol(code, child - LEAF);
    return child - LEAF;
}

/* The top six bits have a canonical code, whose first four bits tell its width. */
CODEC_INLINE unsigned read_distance(bit_stream *bits) {
    static const uint8_t widths[16] = {3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 7, 7, 7, 8};
    static const uint8_t excess[] = {[3] = 0, [4] = 1, [5] = 6, [6] = 24, [7] = 72, [8] = 192};
    enum { LOW_BITS = 6 };
    unsigned width = widths[bits_peek(bits, MSB_FIRST, 4)];
    return bits_take(bits, MSB_FIRST, width + LOW_BITS) - ((unsigned)excess[width] << LOW_BITS) + 1;
}

void lzhuf_unpack(rd_reader *in, lz_window *window, lzhuf_style style) {
    tree code;
    plant(&code, style.symbols);
    window->history = LZ_SPACES;
    bit_stream bits = bits_open_padded(in, style.zero_bytes);
    lz_cursor out = lz_begin(window);
    bool is_going = true;
    while (is_going && lz_wants_more(&out)) {
        bits_refill(&bits, MSB_FIRST);
        unsigned symbol = read_symbol(&bits, &code);
        if (symbol < LITERALS) {
            is_going = bits_ok(&bits) && lz_literal(&out, (uint8_t)symbol);
        } else {
            unsigned distance = read_distance(&bits);
            is_going = bits_ok(&bits) && lz_match(&out, distance, symbol - LITERALS + LEAST_LENGTH);
        }
    }
    lz_end(&out);
    bits_close(&bits);
}
