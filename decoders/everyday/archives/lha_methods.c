#include "lha_methods.h"

#include "shared/codecs/lzhuf.h"
#include "shared/codecs/lzss.h"
#include "static_huffman.h"

static void unpack_lh1(rd_reader *in, lz_window *window) {
    lzhuf_unpack(in, window, (lzhuf_style){.symbols = LZHUF_SYMBOLS, .zero_bytes = 2});
}

static void unpack_lh5(rd_reader *in, lz_window *window) {
    window->history = LZ_SPACES;
    archives_unpack_static_huffman(in, window, STATIC_HUFFMAN_NEAR);
}

static void unpack_lh7(rd_reader *in, lz_window *window) {
    window->history = LZ_SPACES;
    archives_unpack_static_huffman(in, window, STATIC_HUFFMAN_FAR);
}

/* LArc's ring starts with a run of each byte, all bytes upwards and downwards, zeros and spaces. */
static void unpack_lz5(rd_reader *in, lz_window *window) {
    enum { RUN = 13, UP_AT = 256 * RUN, DOWN_AT = UP_AT + 256, SPACES = 110, START = 4096 - 18 };
    uint8_t ring[START] = {0};
    for (size_t byte = 0; byte < 256; byte++) {
        memset(ring + RUN * byte, (int)byte, RUN);
        ring[UP_AT + byte] = (uint8_t)byte;
        ring[DOWN_AT + byte] = (uint8_t)(255 - byte);
    }
    memset(ring + START - SPACES, ' ', SPACES);
    lzss_unpack(in, window,
                &(lzss_style){.flag_order = LSB_FIRST,
                              .word = LZSS_SPLIT,
                              .place_bits = 12,
                              .least_length = 3,
                              .start = START,
                              .history = {.exists = true, .preset = {ring, START}}});
}

/* A set bit and a literal, or a clear one, a place in the ring and a length. */
static void unpack_lzs(rd_reader *in, lz_window *window) {
    enum { PLACE_BITS = 11, RING = 1 << PLACE_BITS, START = RING - 17, LEAST_LENGTH = 2 };
    window->history = LZ_SPACES;
    bit_stream bits = bits_open(in);
    lz_cursor out = lz_begin(window);
    bool is_going = true;
    while (is_going && lz_wants_more(&out)) {
        bits_refill(&bits, MSB_FIRST);
        if (bits_take(&bits, MSB_FIRST, 1) != 0) {
            uint8_t byte = (uint8_t)bits_take(&bits, MSB_FIRST, 8);
            is_going = bits_ok(&bits) && lz_literal(&out, byte);
        } else {
            unsigned place = bits_take(&bits, MSB_FIRST, PLACE_BITS);
            unsigned length = bits_take(&bits, MSB_FIRST, 4) + LEAST_LENGTH;
            unsigned distance = (START + (unsigned)lz_tell(&out) - place - 1) % RING + 1;
            is_going = bits_ok(&bits) && lz_match(&out, distance, length);
        }
    }
    lz_end(&out);
    bits_close(&bits);
}

checked_codec *archives_lha_codec(const char *method) {
    static const struct {
        char name[4];
        checked_codec *unpack;
    } methods[] = {{"lh0", archives_copy_stored}, {"lh1", unpack_lh1}, {"lh4", unpack_lh5},
                   {"lh5", unpack_lh5},           {"lh6", unpack_lh7}, {"lh7", unpack_lh7},
                   {"lz4", archives_copy_stored}, {"lz5", unpack_lz5}, {"lzs", unpack_lzs},
                   {"pm0", archives_copy_stored}};
    for (size_t i = 0; i < RD_COUNT(methods); i++) {
        if (memcmp(method, methods[i].name, 3) == 0) {
            return methods[i].unpack;
        }
    }
    return NULL;
}
