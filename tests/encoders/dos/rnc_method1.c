#include "encoders/dos/rnc_steps.h"

enum { SYMBOLS = 17, CODE_LENGTH_MAX = 15, VALUE_MAX = 0xFFFF, DISTANCE_MIN = 1, LENGTH_MIN = 2 };

typedef struct code_table {
    size_t weights[SYMBOLS];
    unsigned lengths[SYMBOLS], codes[SYMBOLS];
} code_table;

typedef struct chunk {
    code_table runs, distances, lengths;
} chunk;

void put_word_bits(word_writer *bits, size_t value, unsigned width) {
    for (unsigned i = 0; i < width; i++) {
        if (bits->room == 0) {
            bits->open_word = bits->out->size;
            bits->room = 16;
            put_le16(bits->out, 0);
        }
        unsigned place = 16 - bits->room--;
        bits->out->data[bits->open_word + place / 8] |= (uint8_t)((value >> i & 1) << place % 8);
    }
}

size_t rnc_fit_method1(size_t distance, size_t length) {
    return distance <= DISTANCE_MIN + VALUE_MAX ? (size_t)rd_min(length, LENGTH_MIN + VALUE_MAX)
                                                : 0;
}

static unsigned symbol_of(size_t value) {
    return value == 0 ? 0 : 64 - (unsigned)__builtin_clzll(value);
}

/* Takes the lightest tree out of the forest. Gives its symbols as a set: none if there is none. */
static uint32_t take_lightest(uint32_t *trees, const size_t *weights, size_t *weight) {
    size_t best = 0;
    for (size_t i = 1; i < SYMBOLS; i++) {
        if (trees[i] != 0 && (trees[best] == 0 || weights[i] < weights[best])) {
            best = i;
        }
    }
    uint32_t tree = trees[best];
    trees[best] = 0;
    *weight += weights[best];
    return tree;
}

/* Huffman's method. A lone symbol still takes one bit. */
static void choose_lengths(code_table *table) {
    uint32_t trees[SYMBOLS];
    unsigned count = 0;
    for (unsigned symbol = 0; symbol < SYMBOLS; symbol++) {
        trees[symbol] = (uint32_t)(table->weights[symbol] > 0) << symbol;
        count += trees[symbol] != 0;
    }
    for (unsigned merges = count > 1 ? count - 1 : count; merges > 0; merges--) {
        size_t weight = 0;
        uint32_t merged = take_lightest(trees, table->weights, &weight);
        merged |= take_lightest(trees, table->weights, &weight);
        trees[__builtin_ctz(merged)] = merged;
        table->weights[__builtin_ctz(merged)] = weight;
        for (unsigned symbol = 0; symbol < SYMBOLS; symbol++) {
            table->lengths[symbol] += merged >> symbol & 1;
        }
    }
}

static void put_table(word_writer *bits, code_table *table, unsigned surplus) {
    choose_lengths(table);
    unsigned count = SYMBOLS;
    while (count > 0 && table->lengths[count - 1] == 0) {
        count--;
    }
    put_word_bits(bits, count, 5);
    for (unsigned symbol = 0; symbol < count; symbol++) {
        unsigned *length = &table->lengths[symbol];
        *length = *length > 0 ? (unsigned)rd_min(*length + surplus, CODE_LENGTH_MAX) : 0;
        put_word_bits(bits, *length, 4);
    }
    for (unsigned length = 1, code = 0; length <= CODE_LENGTH_MAX; length++, code *= 2) {
        for (unsigned symbol = 0; symbol < count; symbol++) {
            if (table->lengths[symbol] == length) {
                table->codes[symbol] = code++;
            }
        }
    }
}

static void put_value(word_writer *bits, const code_table *table, size_t value) {
    unsigned symbol = symbol_of(value);
    for (unsigned bit = table->lengths[symbol]; bit-- > 0;) {
        put_word_bits(bits, table->codes[symbol] >> bit, 1);
    }
    put_word_bits(bits, value, symbol > 0 ? symbol - 1 : 0);
}

/* A chunk ends on a run: that of a step without a match, or else an empty one. */
static void put_chunk(word_writer *bits, rnc_script *script) {
    chunk tables = {0};
    const rnc_step *last = script->step;
    for (; last->length > 0 && (size_t)(last - script->step) < script->style.chunk_steps; last++) {
        tables.runs.weights[symbol_of(last->run)]++;
        tables.distances.weights[symbol_of(last->distance - DISTANCE_MIN)]++;
        tables.lengths.weights[symbol_of(last->length - LENGTH_MIN)]++;
    }
    size_t last_run = last->length == 0 ? last->run : 0;
    tables.runs.weights[symbol_of(last_run)]++;
    put_table(bits, &tables.runs, script->style.code_surplus);
    put_table(bits, &tables.distances, script->style.code_surplus);
    put_table(bits, &tables.lengths, script->style.code_surplus);
    put_word_bits(bits, (size_t)(last - script->step) + 1, 16);
    for (const rnc_step *step = script->step; step < last; step++) {
        put_value(bits, &tables.runs, step->run);
        rnc_put_literals(bits->out, script, step->run);
        put_value(bits, &tables.distances, step->distance - DISTANCE_MIN);
        put_value(bits, &tables.lengths, step->length - LENGTH_MIN);
        script->plain += step->length;
    }
    put_value(bits, &tables.runs, last_run);
    rnc_put_literals(bits->out, script, last_run);
    script->step = last + (last->length == 0);
}

size_t rnc_put_method1(buffer *out, rnc_script script) {
    word_writer bits = {.out = out};
    put_word_bits(&bits, script.style.is_locked, 1);
    put_word_bits(&bits, script.style.key != 0, 1);
    size_t chunks = 0;
    for (; script.step < script.end; chunks++) {
        put_chunk(&bits, &script);
    }
    return chunks;
}
