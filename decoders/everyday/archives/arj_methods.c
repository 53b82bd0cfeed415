#include "arj_methods.h"

#include "static_huffman.h"

static void unpack_huffman(rd_reader *in, lz_window *window) {
    archives_unpack_static_huffman(in, window, STATIC_HUFFMAN_FAR);
}

/* A set bit for each width above the least, a clear one unless that is the greatest, and a number
 * of that width. Each width starts where the one before it ends. */
CODEC_INLINE unsigned take_number(bit_stream *bits, unsigned least_width, unsigned most_width) {
    unsigned most_steps = most_width - least_width;
    unsigned steps =
        (unsigned)__builtin_clz(~bits_peek(bits, MSB_FIRST, 32) | 1U << (31 - most_steps));
    bits_drop(bits, MSB_FIRST, steps + (steps < most_steps));
    return (((1U << steps) - 1) << least_width) + bits_take(bits, MSB_FIRST, least_width + steps);
}

/* A length less 2 and a distance less 1, or else a 0 and a literal. */
static void unpack_fastest(rd_reader *in, lz_window *window) {
    bit_stream bits = bits_open(in);
    lz_cursor out = lz_begin(window);
    bool is_going = true;
    while (is_going && lz_wants_more(&out)) {
        bits_refill(&bits, MSB_FIRST);
        if (bits_peek(&bits, MSB_FIRST, 1) == 0) {
            uint8_t byte = (uint8_t)bits_take(&bits, MSB_FIRST, 1 + 8);
            is_going = bits_ok(&bits) && lz_literal(&out, byte);
        } else {
            unsigned length = take_number(&bits, 0, 7) + 2;
            unsigned distance = take_number(&bits, 9, 13) + 1;
            is_going = bits_ok(&bits) && lz_match(&out, distance, length);
        }
    }
    lz_end(&out);
    bits_close(&bits);
}

checked_codec *archives_arj_codec(unsigned method) {
    static checked_codec *const codecs[] = {archives_copy_stored, unpack_huffman, unpack_huffman,
                                            unpack_huffman, unpack_fastest};
    return method < RD_COUNT(codecs) ? codecs[method] : NULL;
}
