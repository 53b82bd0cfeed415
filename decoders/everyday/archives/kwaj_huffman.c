#include "kwaj_huffman.h"

#include "ms_compress.h"
#include "shared/codecs/huffman.h"

/* The codes, in their stored order. A length of 0 announces a run of literals. */
enum { LENGTHS, LENGTHS_AFTER_RUN, RUNS, DISTANCES, LITERALS, CODE_COUNT };

/* The ways to store a code's lengths. */
enum { ALL_EQUAL, SAME_OR_LONGER, SMALL_STEPS, SPELLED_OUT };

enum { NIBBLE = 4, LONGEST_RUN = 32, LENGTH_BIAS = 2, DISTANCE_LOW_BITS = 6 };

typedef enum outcome { GOES_ON, ENDED, BAD_CODE } outcome;

static unsigned read_length(bit_stream *bits, unsigned storage, unsigned previous) {
    if (storage == SAME_OR_LONGER) {
        if (!bits_get(bits, MSB_FIRST, 1)) {
            return previous;
        }
        if (!bits_get(bits, MSB_FIRST, 1)) {
            return previous + 1;
        }
    } else if (storage == SMALL_STEPS) {
        unsigned step = bits_get(bits, MSB_FIRST, 2);
        if (step != 3) {
            return previous + step - 1;
        }
    }
    return bits_get(bits, MSB_FIRST, NIBBLE);
}

static bool read_code(bit_stream *bits, huffman_table *table, unsigned storage, unsigned width) {
    uint8_t lengths[256];
    size_t count = (size_t)1 << width;
    memset(lengths, (int)width, count);
    for (size_t i = 0; i < count && storage != ALL_EQUAL; i++) {
        lengths[i] = (uint8_t)(i == 0 ? bits_get(bits, MSB_FIRST, NIBBLE)
                                      : read_length(bits, storage, lengths[i - 1]));
    }
    huffman_spec spec = {.lengths = lengths, .count = count, .order = MSB_FIRST};
    return storage <= SPELLED_OUT && huffman_build(table, spec) != HUFFMAN_IMPOSSIBLE;
}

static bool read_codes(bit_stream *bits, huffman_table *codes) {
    static const uint8_t symbol_widths[CODE_COUNT] = {4, 4, 5, 6, 8};
    uint32_t storages = bits_get(bits, MSB_FIRST, (CODE_COUNT + 1) * NIBBLE);
    for (unsigned i = 0; i < CODE_COUNT; i++) {
        unsigned storage = storages >> (CODE_COUNT - i) * NIBBLE & 0xF;
        if (!read_code(bits, &codes[i], storage, symbol_widths[i])) {
            return false;
        }
    }
    return bits_ok(bits);
}

/* The bits that fill the last byte need not be a code. */
CODEC_INLINE outcome read_symbol(bit_stream *bits, const huffman_table *code, unsigned *symbol) {
    *symbol = huffman_get(code, bits, MSB_FIRST);
    if (*symbol == HUFFMAN_INVALID) {
        return bits_left(bits) < 8 ? ENDED : BAD_CODE;
    }
    return bits_ok(bits) ? GOES_ON : ENDED;
}

CODEC_INLINE outcome copy_match(bit_stream *bits, lz_cursor *out, const huffman_table *codes,
                                unsigned length) {
    unsigned high;
    outcome state = read_symbol(bits, &codes[DISTANCES], &high);
    if (state != GOES_ON) {
        return state;
    }
    unsigned distance = high << DISTANCE_LOW_BITS | bits_get(bits, MSB_FIRST, DISTANCE_LOW_BITS);
    distance = distance == 0 ? MS_RING_SIZE : distance;
    return bits_ok(bits) && lz_match(out, distance, length) ? GOES_ON : ENDED;
}

/* Real files end within a run, whose whole literals count. */
CODEC_INLINE outcome copy_run(bit_stream *bits, lz_cursor *out, const huffman_table *codes,
                              unsigned *count) {
    outcome state = read_symbol(bits, &codes[RUNS], count);
    ++*count;
    for (unsigned i = 0; i < *count && state == GOES_ON && lz_wants_more(out); i++) {
        unsigned byte;
        state = read_symbol(bits, &codes[LITERALS], &byte);
        if (state == GOES_ON) {
            *out->at++ = (uint8_t)byte;
        }
    }
    return state;
}

static outcome unpack_tokens(bit_stream *stream, lz_window *window, const huffman_table *codes) {
    bit_stream bits = *stream;
    lz_cursor out = lz_begin(window);
    const huffman_table *lengths = &codes[LENGTHS];
    outcome state = GOES_ON;
    while (state == GOES_ON && lz_wants_more(&out)) {
        unsigned length;
        state = read_symbol(&bits, lengths, &length);
        if (state == GOES_ON && length > 0) {
            state = copy_match(&bits, &out, codes, length + LENGTH_BIAS);
            lengths = &codes[LENGTHS];
        } else if (state == GOES_ON) {
            state = copy_run(&bits, &out, codes, &length);
            lengths = &codes[length == LONGEST_RUN ? LENGTHS : LENGTHS_AFTER_RUN];
        }
    }
    lz_end(&out);
    *stream = bits;
    return state;
}

void archives_unpack_kwaj_huffman(rd_reader *in, lz_window *window) {
    huffman_table codes[CODE_COUNT];
    bit_stream bits = bits_open(in);
    window->history = LZ_SPACES;
    outcome state = read_codes(&bits, codes) ? unpack_tokens(&bits, window, codes) : BAD_CODE;
    if (state == ENDED && window->target.size == LZ_ANY_SIZE) {
        rd_skip(in, rd_left(in));
        return;
    }
    bits_close(&bits);
    if (state == BAD_CODE) {
        rd_fail(in, RD_CORRUPT, "a Huffman code is not valid");
    }
}
