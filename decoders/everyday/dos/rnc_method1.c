/* RNC method 1: chunks of literal runs and matches, whose sizes and distances are Huffman-coded.
 *
 * Bits come in 16-bit words, lowest first, and a run's bytes lie behind the last word that has been
 * touched. So no bits can be loaded in advance. Instead each step, a match and the run after it,
 * looks ahead once, decodes its three values, and then moves over the words that they used. */
#include "dos/rnc_codings.h"

enum {
    WORD_BITS = 16,
    LOOKAHEAD_BITS = 48, /* of the 64 that peek gives, those that skip_bits can move over */

    SYMBOL_COUNT_BITS = 5,
    SYMBOLS_MAX = 1 << SYMBOL_COUNT_BITS,
    CODE_LENGTH_BITS = 4,
    CODE_LENGTH_MAX = (1 << CODE_LENGTH_BITS) - 1,
    RUN_COUNT_BITS = 16,

    QUICK_BITS = 8, /* longer codes are a few in ten thousand */
    DISTANCE_MIN = 1,
    LENGTH_MIN = 2,
};

/* How to read one value: a code, then extra bits that are added to a base. */
typedef struct value_code {
    uint8_t width; /* of both */
    uint8_t code_length;
    uint16_t base;
} value_code;

typedef struct code_table {
    value_code quick[1 << QUICK_BITS]; /* by the next bits; too wide for a step if they miss */
    uint8_t counts[CODE_LENGTH_MAX + 1];
    uint8_t symbols[SYMBOLS_MAX]; /* in the order of their codes */
} code_table;

typedef struct chunk {
    code_table runs, distances, lengths;
} chunk;

typedef struct step {
    size_t distance, length, run;
} step;

static const value_code no_code = {.width = LOOKAHEAD_BITS + 1};

/* ---- Bits ----------------------------------------------------------------------------------- */

static inline uint64_t low_bits(uint64_t bits, unsigned count) {
    return bits & ((UINT64_C(1) << count) - 1);
}

static inline uint64_t peek(const rnc_cursor *at) {
    return at->bits | rd_le64(at->next) << at->bit_count;
}

/* `rest` is what peek gave, shifted down by the width. */
static inline void skip_bits(rnc_cursor *at, unsigned width, uint64_t rest) {
    at->next += (width + (WORD_BITS - 1 - at->bit_count)) / WORD_BITS * 2;
    at->bit_count = (at->bit_count - width) % WORD_BITS;
    at->bits = low_bits(rest, at->bit_count);
}

static unsigned read_bits(rnc_cursor *at, unsigned width) {
    uint64_t bits = peek(at);
    skip_bits(at, width, bits >> width);
    return (unsigned)low_bits(bits, width);
}

/* ---- Code tables ---------------------------------------------------------------------------- */

static value_code code_of(unsigned symbol, unsigned length) {
    if (symbol > RNC_VALUE_BITS) {
        return no_code;
    }
    unsigned extra = symbol > 0 ? symbol - 1 : 0;
    return (value_code){.width = (uint8_t)(length + extra),
                        .code_length = (uint8_t)length,
                        .base = (uint16_t)(symbol > 0 ? 1U << extra : 0)};
}

/* A code's top bit is read first, so the quick table's index is its mirror image. */
static size_t mirror(unsigned code, unsigned length) {
    size_t mirrored = 0;
    for (unsigned i = 0; i < length; i++) {
        mirrored = mirrored << 1 | (code >> i & 1);
    }
    return mirrored;
}

/* The table for codes of one more bit is the last one twice over, plus the codes of that length. */
static void fill_quick_table(code_table *table) {
    const uint8_t *symbol = table->symbols;
    unsigned code = 0;
    table->quick[0] = no_code;
    for (unsigned length = 1; length <= QUICK_BITS; length++, code *= 2) {
        size_t half = (size_t)1 << (length - 1);
        memcpy(table->quick + half, table->quick, half * sizeof(value_code));
        for (unsigned i = 0; i < table->counts[length]; i++) {
            table->quick[mirror(code++, length)] = code_of(*symbol++, length);
        }
    }
}

static bool read_table(rnc_buffers *buffers, code_table *table) {
    uint8_t lengths[SYMBOLS_MAX];
    unsigned symbol_count = read_bits(&buffers->at, SYMBOL_COUNT_BITS);
    memset(table->counts, 0, sizeof table->counts);
    for (unsigned symbol = 0; symbol < symbol_count; symbol++) {
        lengths[symbol] = (uint8_t)read_bits(&buffers->at, CODE_LENGTH_BITS);
        table->counts[lengths[symbol]]++;
    }
    unsigned places[CODE_LENGTH_MAX + 1];
    int free_codes = 1;
    places[0] = symbol_count - table->counts[0]; /* unused symbols go last */
    for (unsigned length = 1, place = 0; length <= CODE_LENGTH_MAX; length++) {
        places[length] = place;
        place += table->counts[length];
        free_codes = 2 * free_codes - table->counts[length];
    }
    for (unsigned symbol = 0; symbol < symbol_count; symbol++) {
        table->symbols[places[lengths[symbol]]++] = (uint8_t)symbol;
    }
    fill_quick_table(table);
    return free_codes >= 0 ||
           dos_rnc_fail(buffers, buffers->at.next, "a Huffman table has more codes than can exist");
}

static value_code find_code(const code_table *table, uint64_t bits) {
    const uint8_t *symbols = table->symbols;
    unsigned rank = 0; /* among the codes of this length and the starts of longer ones */
    for (unsigned length = 1; length <= CODE_LENGTH_MAX; length++, bits >>= 1) {
        rank = 2 * rank + (unsigned)(bits & 1);
        if (rank < table->counts[length]) {
            return code_of(symbols[rank], length);
        }
        rank -= table->counts[length];
        symbols += table->counts[length];
    }
    return no_code;
}

/* ---- Values --------------------------------------------------------------------------------- */

static inline size_t take_value(uint64_t *bits, value_code code) {
    size_t value = code.base + (size_t)(low_bits(*bits, code.width) >> code.code_length);
    *bits >>= code.width;
    return value;
}

static bool read_value(rnc_buffers *buffers, const code_table *table, size_t *value) {
    uint64_t bits = peek(&buffers->at);
    value_code code = find_code(table, bits);
    if (code.width > LOOKAHEAD_BITS) {
        return dos_rnc_fail(buffers, buffers->at.next, "a Huffman code stands for no valid value");
    }
    *value = take_value(&bits, code);
    skip_bits(&buffers->at, code.width, bits);
    return true;
}

/* Each look-up waits for the one before, and a copy gets it done in a single load. */
static inline value_code quick_code(const code_table *table, uint64_t bits) {
    value_code code;
    memcpy(&code, table->quick + low_bits(bits, QUICK_BITS), sizeof code);
    return code;
}

/* False, with the cursor unmoved, if a code is not in its quick table or the step is too wide. */
static inline bool read_quick_step(rnc_cursor *at, const chunk *tables, step *values) {
    uint64_t bits = peek(at);
    value_code distance = quick_code(&tables->distances, bits);
    values->distance = take_value(&bits, distance);
    value_code length = quick_code(&tables->lengths, bits);
    values->length = take_value(&bits, length);
    value_code run = quick_code(&tables->runs, bits);
    values->run = take_value(&bits, run);
    unsigned width = (unsigned)distance.width + length.width + run.width;
    if (__builtin_expect(width > LOOKAHEAD_BITS, false)) {
        return false;
    }
    skip_bits(at, width, bits);
    return true;
}

/* ---- Steps ---------------------------------------------------------------------------------- */

static inline bool copy_step(rnc_buffers *buffers, rnc_cursor *at, step values) {
    return rnc_copy_match(buffers, at, DISTANCE_MIN + values.distance,
                          LENGTH_MIN + values.length) &&
           rnc_copy_run(buffers, at, values.run);
}

/* Takes up to `count` steps, and gives the number that are left. */
__attribute__((always_inline)) static inline unsigned
take_quick_steps(rnc_buffers *buffers, const chunk *tables, unsigned count) {
    rnc_cursor at = buffers->at;
    step values;
    while (count > 0 && rnc_is_ready(buffers, &at) && read_quick_step(&at, tables, &values) &&
           copy_step(buffers, &at, values)) {
        count--;
    }
    buffers->at = at;
    return count;
}

#if RD_HAVE_AVX2
/* The same code, for the sake of BMI2's shifts and masks. */
RD_AVX2 static unsigned take_quick_steps_bmi2(rnc_buffers *buffers, const chunk *tables,
                                              unsigned count) {
    return take_quick_steps(buffers, tables, count);
}
#endif

static unsigned take_steps(rnc_buffers *buffers, const chunk *tables, unsigned count) {
#if RD_HAVE_AVX2
    if (buffers->in.job->cpu & RD_CPU_AVX2) {
        return take_quick_steps_bmi2(buffers, tables, count);
    }
#endif
    return take_quick_steps(buffers, tables, count);
}

static bool take_any_step(rnc_buffers *buffers, const chunk *tables) {
    step values = {0};
    return read_value(buffers, &tables->distances, &values.distance) &&
           read_value(buffers, &tables->lengths, &values.length) &&
           read_value(buffers, &tables->runs, &values.run) &&
           copy_step(buffers, &buffers->at, values);
}

static void unpack_chunk(rnc_buffers *buffers, const chunk *tables) {
    unsigned runs = read_bits(&buffers->at, RUN_COUNT_BITS);
    size_t first_run = 0;
    if (runs == 0 || !read_value(buffers, &tables->runs, &first_run) ||
        !rnc_copy_run(buffers, &buffers->at, first_run)) {
        return;
    }
    for (unsigned left = runs - 1; (left = take_steps(buffers, tables, left)) > 0; left--) {
        if (!rnc_prepare(buffers) || !take_any_step(buffers, tables)) {
            dos_rnc_fail_too_long(buffers, buffers->at.next); /* unless it has failed already */
            return;
        }
    }
}

void dos_rnc_unpack_method1(rnc_buffers *buffers) {
    chunk tables;
    read_bits(&buffers->at, RNC_FLAG_BITS);
    while (rnc_prepare(buffers) && read_table(buffers, &tables.runs) &&
           read_table(buffers, &tables.distances) && read_table(buffers, &tables.lengths)) {
        unpack_chunk(buffers, &tables);
    }
}
