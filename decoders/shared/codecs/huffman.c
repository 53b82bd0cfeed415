#include "huffman.h"

enum { NO_BITS = 0x80 /* keeps an entry from being 0, and is no part of its length */ };

static uint32_t reversed(uint32_t code, unsigned length) {
    code = (code & 0x5555) << 1 | (code >> 1 & 0x5555);
    code = (code & 0x3333) << 2 | (code >> 2 & 0x3333);
    code = (code & 0x0F0F) << 4 | (code >> 4 & 0x0F0F);
    return (uint32_t)__builtin_bswap16((uint16_t)code) >> (16 - length);
}

static huffman_shape count_codes(huffman_table *table, const huffman_spec *spec) {
    memset(table->counts, 0, sizeof table->counts);
    for (size_t symbol = 0; symbol < spec->count; symbol++) {
        if (spec->lengths[symbol] > HUFFMAN_LENGTH_MAX) {
            return HUFFMAN_IMPOSSIBLE;
        }
        table->counts[spec->lengths[symbol]]++;
    }
    int32_t unused = 1;
    table->longest = 0;
    for (unsigned length = 1; length <= HUFFMAN_LENGTH_MAX; length++) {
        unused = 2 * unused - table->counts[length];
        table->longest = table->counts[length] > 0 ? length : table->longest;
    }
    if (unused <= 0) {
        return unused == 0 ? HUFFMAN_COMPLETE : HUFFMAN_IMPOSSIBLE;
    }
    if (table->longest <= 1) {
        return table->longest == 0 ? HUFFMAN_EMPTY : HUFFMAN_SINGLE;
    }
    return HUFFMAN_INCOMPLETE;
}

static void sort_entries(huffman_table *table, const huffman_spec *spec) {
    unsigned places[HUFFMAN_LENGTH_MAX + 1] = {0};
    for (unsigned length = 1; length < HUFFMAN_LENGTH_MAX; length++) {
        places[length + 1] = places[length] + table->counts[length];
    }
    for (size_t symbol = 0; symbol < spec->count; symbol++) {
        unsigned length = spec->lengths[symbol];
        if (length > 0) {
            huffman_entry meaning =
                spec->meanings != NULL ? spec->meanings[symbol] : HUFFMAN_MEANING(symbol, 0);
            table->sorted[places[length]++] = meaning | length;
        }
    }
}

static void fill(huffman_entry *first, size_t count, huffman_entry entry) {
    for (size_t i = 0; i < count; i++) {
        first[i] = entry;
    }
}

/* Highest bit first, a code owns a run of entries. Lowest bit first, it owns one entry of a table
 * as wide as itself, and the table is doubled for each further bit. */
static void place_short_codes(huffman_table *table) {
    const huffman_entry *entry = table->sorted;
    uint32_t code = 0;
    fill(table->quick, table->order == LSB_FIRST ? 1 : RD_COUNT(table->quick), 0);
    for (unsigned length = 1; length <= HUFFMAN_QUICK_BITS; length++, code *= 2) {
        uint32_t half = UINT32_C(1) << (length - 1);
        uint32_t complement = table->is_complemented ? 2 * half - 1 : 0;
        size_t run = RD_COUNT(table->quick) >> length;
        if (table->order == LSB_FIRST) {
            memcpy(table->quick + half, table->quick, half * sizeof *entry);
        }
        for (unsigned left = table->counts[length]; left > 0; left--, code++, entry++) {
            if (table->order == LSB_FIRST) {
                table->quick[reversed(code ^ complement, length)] = *entry;
            } else {
                fill(table->quick + (code ^ complement) * run, run, *entry);
            }
        }
    }
    table->first_long_code = code;
    table->short_count = (uint32_t)(entry - table->sorted);
}

huffman_shape huffman_build(huffman_table *table, huffman_spec spec) {
    huffman_shape shape =
        spec.count <= HUFFMAN_SYMBOLS_MAX ? count_codes(table, &spec) : HUFFMAN_IMPOSSIBLE;
    if (shape != HUFFMAN_IMPOSSIBLE) {
        table->order = spec.order;
        table->is_complemented = spec.is_complemented;
        sort_entries(table, &spec);
        place_short_codes(table);
    }
    return shape;
}

void huffman_build_constant(huffman_table *table, uint16_t symbol) {
    fill(table->quick, RD_COUNT(table->quick), HUFFMAN_MEANING(symbol, 0) | NO_BITS);
}

huffman_entry huffman_search(const huffman_table *table, uint32_t next) {
    next = table->order == LSB_FIRST ? reversed(next, HUFFMAN_LENGTH_MAX) : next;
    next ^= table->is_complemented ? UINT16_MAX : 0;
    const huffman_entry *entries = table->sorted + table->short_count;
    uint32_t first = table->first_long_code;
    for (unsigned length = HUFFMAN_QUICK_BITS + 1; length <= table->longest; length++) {
        uint32_t place = (next >> (HUFFMAN_LENGTH_MAX - length)) - first;
        if (place < table->counts[length]) {
            return entries[place];
        }
        entries += table->counts[length];
        first = 2 * (first + table->counts[length]);
    }
    /* It takes as many bits as any code could, so that a cut stream is found to be cut. */
    return HUFFMAN_MEANING(HUFFMAN_INVALID, 0) | (unsigned)rd_max(table->longest, 1);
}
