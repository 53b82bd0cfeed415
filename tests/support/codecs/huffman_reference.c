#include "huffman_reference.h"

#include "shared/codecs/dcl.h"
#include "shared/codecs/huffman.h"

typedef struct plain_stream {
    const uint8_t *in;
    size_t bit;
    uint8_t *out;
    size_t size;
} plain_stream;

typedef struct plain_code {
    unsigned complement;
    unsigned counts[HUFFMAN_LENGTH_MAX + 1];
    uint16_t symbols[HUFFMAN_SYMBOLS_MAX];
} plain_code;

static unsigned number(plain_stream *stream, unsigned width) {
    unsigned value = 0;
    for (unsigned i = 0; i < width; i++, stream->bit++) {
        value |= ((unsigned)stream->in[stream->bit / 8] >> stream->bit % 8 & 1) << i;
    }
    return value;
}

static plain_code code_of(const uint8_t *lengths, unsigned count, bool is_complemented) {
    plain_code code = {.complement = is_complemented};
    size_t sorted = 0;
    for (unsigned length = 1; length <= HUFFMAN_LENGTH_MAX; length++) {
        for (unsigned i = 0; i < count; i++) {
            if (lengths[i] == length) {
                code.symbols[sorted++] = (uint16_t)i;
                code.counts[length]++;
            }
        }
    }
    return code;
}

static unsigned symbol(plain_stream *stream, const plain_code *code) {
    const uint16_t *symbols = code->symbols;
    unsigned place = 0;
    for (const unsigned *count = code->counts + 1;; symbols += *count, place -= *count++) {
        place = 2 * place + (number(stream, 1) ^ code->complement);
        if (place < *count) {
            return symbols[place];
        }
    }
}

static void literal(plain_stream *stream, unsigned byte) {
    stream->out[stream->size++] = (uint8_t)byte;
}

static void copy(plain_stream *stream, size_t distance, size_t length) {
    for (; length > 0; length--) {
        literal(stream, distance <= stream->size ? stream->out[stream->size - distance] : 0);
    }
}

static unsigned deflate_range(plain_stream *stream, unsigned range, unsigned group) {
    unsigned width = range < group ? 0 : range / group - 1;
    return ((range - width * group) << width) + number(stream, width);
}

static void deflate_codes(plain_stream *stream, plain_code *symbols, plain_code *distances) {
    static const uint8_t order[] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                    11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint8_t lengths[HUFFMAN_SYMBOLS_MAX] = {0};
    unsigned symbol_count = 257 + number(stream, 5);
    unsigned distance_count = 1 + number(stream, 5);
    for (unsigned i = 0, count = 4 + number(stream, 4); i < count; i++) {
        lengths[order[i]] = (uint8_t)number(stream, 3);
    }
    plain_code code = code_of(lengths, sizeof order, false);
    plain_stream list = {.out = lengths};
    while (list.size < symbol_count + distance_count) {
        unsigned next = symbol(stream, &code);
        if (next == 16) {
            copy(&list, 1, 3 + number(stream, 2));
        } else if (next > 16) {
            copy(&list, SIZE_MAX, next == 17 ? 3 + number(stream, 3) : 11 + number(stream, 7));
        } else {
            literal(&list, next);
        }
    }
    *symbols = code_of(lengths, symbol_count, false);
    *distances = code_of(lengths + symbol_count, distance_count, false);
}

void inflate_reference(const uint8_t *packed, uint8_t *out) {
    plain_stream stream = {.in = packed, .out = out};
    for (bool is_last = false; !is_last;) {
        plain_code symbols;
        plain_code distances;
        is_last = number(&stream, 3) & 1;
        deflate_codes(&stream, &symbols, &distances);
        for (unsigned next; (next = symbol(&stream, &symbols)) != 256;) {
            if (next < 256) {
                literal(&stream, next);
                continue;
            }
            unsigned length = next == 285 ? 258 : 3 + deflate_range(&stream, next - 257, 4);
            copy(&stream, 1 + deflate_range(&stream, symbol(&stream, &distances), 2), length);
        }
    }
}

static plain_code implode_tree(plain_stream *stream) {
    uint8_t lengths[HUFFMAN_SYMBOLS_MAX] = {0};
    plain_stream list = {.out = lengths};
    for (unsigned left = 1 + number(stream, 8); left > 0; left--) {
        literal(&list, 1 + number(stream, 4));
        copy(&list, 1, number(stream, 4));
    }
    return code_of(lengths, (unsigned)list.size, true);
}

void implode_reference(const uint8_t *packed, uint8_t *out, size_t size) {
    plain_stream stream = {.in = packed, .out = out};
    plain_code literals = implode_tree(&stream);
    plain_code lengths = implode_tree(&stream);
    plain_code distances = implode_tree(&stream);
    while (stream.size < size) {
        if (number(&stream, 1)) {
            literal(&stream, symbol(&stream, &literals));
            continue;
        }
        unsigned distance = 1 + number(&stream, 7);
        distance += symbol(&stream, &distances) << 7;
        unsigned length = symbol(&stream, &lengths);
        copy(&stream, distance, 3 + length + number(&stream, length == 63 ? 8 : 0));
    }
}

void dcl_reference(const uint8_t *packed, uint8_t *out) {
    static const unsigned bases[] = {3, 2, 4, 5, 6, 7, 8, 9, 10, 12, 16, 24, 40, 72, 136, 264};
    plain_stream stream = {.in = packed + 2, .out = out};
    plain_code lengths = code_of(dcl_length_lengths, sizeof dcl_length_lengths, true);
    plain_code distances = code_of(dcl_distance_lengths, sizeof dcl_distance_lengths, true);
    for (;;) {
        if (!number(&stream, 1)) {
            literal(&stream, number(&stream, 8));
            continue;
        }
        unsigned range = symbol(&stream, &lengths);
        unsigned length = bases[range] + number(&stream, range < 8 ? 0 : range - 7);
        if (length == 519) {
            return;
        }
        unsigned width = length == 2 ? 2 : packed[1];
        unsigned high = symbol(&stream, &distances);
        copy(&stream, 1 + (high << width) + number(&stream, width), length);
    }
}
