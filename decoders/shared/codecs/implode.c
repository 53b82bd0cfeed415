#include "implode.h"

#include "huffman.h"

enum { LITERALS = 256, SYMBOLS = 64, LONG_LENGTH = SYMBOLS - 1 /* a further byte adds to it */ };

typedef struct implode_trees {
    huffman_table literals, lengths, distances;
} implode_trees;

/* A count of bytes, each of which gives a run of equal code lengths. */
static bool read_tree(rd_reader *in, huffman_table *table, size_t symbols) {
    uint8_t lengths[LITERALS];
    size_t count = 0;
    for (unsigned left = rd_u8(in) + 1U; left > 0 && count <= symbols; left--) {
        unsigned byte = rd_u8(in);
        size_t run = (byte >> 4) + 1;
        memset(lengths + count, (int)(byte & 15) + 1, (size_t)rd_min(run, symbols - count));
        count += run;
    }
    if (count != symbols) {
        return rd_fail(in, RD_CORRUPT, "an implode tree does not have %u codes", (unsigned)symbols);
    }
    huffman_spec spec = {
        .lengths = lengths, .count = count, .order = LSB_FIRST, .is_complemented = true};
    if (huffman_build(table, spec) != HUFFMAN_COMPLETE) {
        return rd_fail(in, RD_CORRUPT, "an implode tree's lengths make no complete code");
    }
    return rd_ok(in);
}

CODEC_INLINE unsigned take_symbol(const huffman_table *table, bit_stream *bits) {
    return huffman_value(huffman_take(table, bits, LSB_FIRST));
}

CODEC_INLINE void unpack_tokens(rd_reader *in, lz_window *window, const implode_trees *trees,
                                unsigned low_bits, bool has_literal_tree) {
    bit_stream bits = bits_open(in);
    lz_cursor out = lz_begin(window);
    for (bool is_going = true; is_going && lz_wants_more(&out);) {
        bits_refill(&bits, LSB_FIRST);
        if (bits_take(&bits, LSB_FIRST, 1)) {
            unsigned byte = has_literal_tree ? take_symbol(&trees->literals, &bits)
                                             : bits_take(&bits, LSB_FIRST, 8);
            is_going = bits_ok(&bits) && lz_literal(&out, (uint8_t)byte);
            continue;
        }
        unsigned distance = bits_take(&bits, LSB_FIRST, low_bits);
        distance |= take_symbol(&trees->distances, &bits) << low_bits;
        unsigned length = take_symbol(&trees->lengths, &bits);
        if (length == LONG_LENGTH) {
            length += bits_take(&bits, LSB_FIRST, 8);
        }
        length += has_literal_tree ? 3 : 2;
        is_going = bits_ok(&bits) && lz_match(&out, distance + 1, length);
    }
    lz_end(&out);
    bits_close(&bits);
}

void implode_unpack(rd_reader *in, lz_window *window, unsigned flags) {
    implode_trees trees;
    bool has_literal_tree = flags & IMPLODE_LITERAL_TREE;
    if ((has_literal_tree && !read_tree(in, &trees.literals, LITERALS)) ||
        !read_tree(in, &trees.lengths, SYMBOLS) || !read_tree(in, &trees.distances, SYMBOLS)) {
        return;
    }
    window->history = LZ_ZEROS;
    unpack_tokens(in, window, &trees, flags & IMPLODE_8K_WINDOW ? 7 : 6, has_literal_tree);
}
