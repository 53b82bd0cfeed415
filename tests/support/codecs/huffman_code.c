#include "huffman_code.h"

enum { NODES = 2 * HUFFMAN_SYMBOLS_MAX };

/* Takes the lightest node that has a weight out of the forest, and gives its weight. */
static uint64_t adopt_lightest(uint64_t *weights, size_t *parents, size_t parent) {
    size_t lightest = parent;
    for (size_t node = 0; node < parent; node++) {
        if (weights[node] > 0 && (lightest == parent || weights[node] < weights[lightest])) {
            lightest = node;
        }
    }
    uint64_t weight = weights[lightest];
    weights[lightest] = 0;
    parents[lightest] = parent;
    return weight;
}

/* Huffman's algorithm, with no weight below `least`. Gives the greatest length. */
static unsigned grow_tree(uint8_t *lengths, const uint32_t *given, size_t count, uint64_t least) {
    uint64_t weights[NODES] = {0};
    size_t parents[NODES] = {0};
    size_t leaves = 0;
    for (size_t symbol = 0; symbol < count; symbol++) {
        weights[symbol] = given[symbol] > 0 ? rd_max(given[symbol], least) : 0;
        leaves += given[symbol] > 0;
    }
    for (size_t node = count; node + 1 < count + leaves; node++) {
        uint64_t weight = adopt_lightest(weights, parents, node);
        weights[node] = weight + adopt_lightest(weights, parents, node);
    }
    unsigned longest = 0;
    for (size_t symbol = 0; symbol < count; symbol++) {
        lengths[symbol] = leaves == 1 && given[symbol] > 0;
        for (size_t node = parents[symbol]; node != 0; node = parents[node]) {
            lengths[symbol]++;
        }
        longest = (unsigned)rd_max(longest, lengths[symbol]);
    }
    return longest;
}

void huffman_choose_lengths(uint8_t *lengths, const uint32_t *weights, size_t count,
                            unsigned longest) {
    uint64_t least = 1;
    while (grow_tree(lengths, weights, count, least) > longest) {
        least *= 2;
    }
}

huffman_code huffman_assign(const uint8_t *lengths, size_t count, bool is_complemented) {
    huffman_code code = {0};
    memcpy(code.lengths, lengths, count);
    unsigned next = 0;
    for (unsigned length = 1; length <= HUFFMAN_LENGTH_MAX; length++, next *= 2) {
        for (size_t symbol = 0; symbol < count; symbol++) {
            if (lengths[symbol] == length) {
                code.codes[symbol] = (uint16_t)(is_complemented ? ~next : next);
                next++;
            }
        }
    }
    return code;
}

void put_code(bit_writer *bits, bit_order order, const huffman_code *code, size_t symbol) {
    for (unsigned left = code->lengths[symbol]; left > 0; left--) {
        put_number(bits, order, (uint32_t)code->codes[symbol] >> (left - 1) & 1, 1);
    }
}
