#include <stdlib.h>

#include "encoders/dos/rnc_steps.h"

/* The widths of the longest fields. Method 2 chooses its own. */
enum { DISTANCE_BITS_1 = 12, LENGTH_BITS_1 = 10, DISTANCE_BITS_2 = 11, LENGTH_BITS_2 = 9 };
enum { LONG_LENGTH = 10, FAR_GAP = 288, PAIR_GAP_END = 64 + 512 };

/* One way to write a number: a prefix, and then its excess over a base. */
typedef struct field {
    size_t base;
    unsigned prefix, prefix_width, width;
} field;

static size_t gap_of(size_t distance, size_t length) {
    return distance == 1 ? 0 : distance - length + 1;
}

size_t rnc_fit_old(size_t distance, size_t length) {
    length = (size_t)rd_min(length, LONG_LENGTH + (1 << LENGTH_BITS_2) - 1);
    length = distance == 1 ? length : (size_t)rd_min(length, distance);
    size_t gap_end = length == 2 ? PAIR_GAP_END : FAR_GAP + (1 << DISTANCE_BITS_2);
    return gap_of(distance, length) < gap_end ? length : 0;
}

/* The fields are in falling order of their bases, and the last takes all that is left. */
static void put_field(bit_writer *bits, const field *fields, size_t value) {
    while (value < fields->base) {
        fields++;
    }
    put_bits(bits, fields->prefix, fields->prefix_width);
    put_bits(bits, (uint32_t)(value - fields->base), fields->width);
}

static void put_match(bit_writer *bits, rnc_step step, unsigned method) {
    const field lengths[] = {{LONG_LENGTH, 15, 4, method == 1 ? LENGTH_BITS_1 : LENGTH_BITS_2},
                             {6, 14, 4, 2},
                             {4, 6, 3, 1},
                             {3, 2, 2, 0},
                             {2, 0, 1, 0}};
    const field pair_gaps[] = {{64, 1, 1, 9}, {0, 0, 1, 6}};
    const field gaps[] = {{FAR_GAP, 3, 2, method == 1 ? DISTANCE_BITS_1 : DISTANCE_BITS_2},
                          {32, 0, 1, 8},
                          {0, 2, 2, 5}};
    put_field(bits, lengths, step.length);
    put_field(bits, step.length == 2 ? pair_gaps : gaps, gap_of(step.distance, step.length));
}

static void put_run_size(bit_writer *bits, size_t size, unsigned method) {
    static const uint8_t widths[][19] = {
        {1, 1, 2, 2, 3, 10}, {1, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}};
    for (const uint8_t *width = widths[method - 1]; *width != 0; width++) {
        uint32_t ones = (UINT32_C(1) << *width) - 1;
        put_bits(bits, (uint32_t)rd_min(size, ones), *width);
        if (size < ones) {
            return;
        }
        size -= ones;
    }
    if (size > 0) {
        abort(); /* the coding has no way to say it */
    }
}

void rnc_put_old(buffer *out, rnc_script script) {
    const rnc_style style = script.style;
    if (style.method == 2) {
        put_u8(out, ((LENGTH_BITS_2 - 1) << 4 | DISTANCE_BITS_2) - 1);
    }
    const size_t first = out->size;
    bit_writer bits = {.out = out, .open_byte = first, .room = style.first_bits};
    put_u8(out, 0);
    for (const rnc_step *step = script.step; step < script.end; step++) {
        put_run_size(&bits, step->run, style.method);
        rnc_put_literals(out, &script, step->run);
        if (step->length > 0) {
            put_match(&bits, *step, style.method);
            script.plain += step->length;
        }
    }
    out->data[first] = (uint8_t)((out->data[first] << 1 | 1) << (7 - style.first_bits));
}
