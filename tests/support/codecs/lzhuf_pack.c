#include "lzhuf_pack.h"

#include <stdlib.h>

#include "huffman_code.h"
#include "matches.h"

enum { FIRST_LENGTH = 256 - 3, REACH = 4096, LOW_BITS = 6, MOST_WEIGHT = 0x8000 };

typedef struct node {
    unsigned weight;
    int content; /* the first of two children, or a symbol's complement */
} node;

/* In order of rising weight. It has no links upwards: a plain search finds each parent. */
typedef struct tree {
    node nodes[2 * LZHUF_SYMBOLS];
    int count;
} tree;

static int find(const tree *code, int content, int from) {
    while (code->nodes[from].content != content) {
        from++;
    }
    return from;
}

static int parent_of(const tree *code, int place) {
    return find(code, place - place % 2, place + 1);
}

static void join_leaves(tree *code) {
    for (int pair = 0; pair + 1 < code->count; pair += 2) {
        node parent = {code->nodes[pair].weight + code->nodes[pair + 1].weight, pair};
        int place = code->count++;
        for (; code->nodes[place - 1].weight > parent.weight; place--) {
            code->nodes[place] = code->nodes[place - 1];
        }
        code->nodes[place] = parent;
    }
}

static void halve_weights(tree *code) {
    int leaves = 0;
    for (int i = 0; i < code->count; i++) {
        if (code->nodes[i].content < 0) {
            code->nodes[leaves++] = (node){(code->nodes[i].weight + 1) / 2, code->nodes[i].content};
        }
    }
    code->count = leaves;
    join_leaves(code);
}

static void count_symbol(tree *code, int symbol) {
    node *nodes = code->nodes;
    int root = code->count - 1;
    if (nodes[root].weight == MOST_WEIGHT) {
        halve_weights(code);
    }
    for (int place = find(code, ~symbol, 0); place != root; place = parent_of(code, place)) {
        node counted = nodes[place];
        int last = place;
        while (nodes[last + 1].weight == counted.weight) {
            last++;
        }
        nodes[place] = nodes[last];
        nodes[last] = (node){counted.weight + 1, counted.content};
        place = last;
    }
    nodes[root].weight++;
}

static void put_symbol(bit_writer *bits, tree *code, int symbol) {
    uint32_t path = 0;
    unsigned depth = 0;
    for (int place = find(code, ~symbol, 0); place + 1 < code->count;
         place = parent_of(code, place)) {
        path |= (uint32_t)(place % 2) << depth++;
    }
    put_bits(bits, path, depth);
    count_symbol(code, symbol);
}

static huffman_code distance_code(void) {
    static const uint8_t counts[] = {[3] = 1, [4] = 3, [5] = 8, [6] = 12, [7] = 24, [8] = 16};
    uint8_t lengths[REACH >> LOW_BITS];
    for (size_t length = 0, done = 0; length < sizeof counts; done += counts[length++]) {
        memset(lengths + done, (int)length, counts[length]);
    }
    return huffman_assign(lengths, sizeof lengths, false);
}

buffer lzhuf_pack(rd_span plain, unsigned symbols) {
    tree code = {0};
    for (; code.count < (int)symbols; code.count++) {
        code.nodes[code.count] = (node){1, ~code.count};
    }
    join_leaves(&code);
    huffman_code distances = distance_code();
    match_rules rules = {
        .shortest = 3, .longest = symbols - 1 - FIRST_LENGTH, .reach = REACH, .history = LZ_SPACES};
    lz_token *tokens = find_matches(plain, rules);
    buffer out = {0};
    bit_writer bits = {.out = &out};
    for (const lz_token *token = tokens; token->length > 0; token++) {
        if (token->distance == 0) {
            put_symbol(&bits, &code, token->byte);
        } else {
            put_symbol(&bits, &code, FIRST_LENGTH + (int)token->length);
            put_code(&bits, MSB_FIRST, &distances, (token->distance - 1) >> LOW_BITS);
            put_bits(&bits, (token->distance - 1) % (1 << LOW_BITS), LOW_BITS);
        }
    }
    free(tokens);
    return out;
}
