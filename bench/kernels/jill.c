/* The search for Jill's palette, which every DOS program in a collection goes through. */
#include "jill/colors.h"
#include "kernel.h"
#include "shared/search.h"
#include "support/rng.h"

enum { PROGRAM_SIZE = 256 * 1024, PATTERN_SIZE = 72 };

typedef struct program {
    uint8_t levels[PALETTE_BYTES];
    uint8_t bytes[PROGRAM_SIZE];
} program;

/* Both mark the match in an output as long as the text, so that speeds count bytes searched. */
static void search_by_shifts(const void *input, uint8_t *output) {
    const program *text = input;
    search_pattern pattern = search_prepare(text->levels, PATTERN_SIZE);
    output[search_span(&pattern, (rd_span){text->bytes, PROGRAM_SIZE})] = 1;
}

static void search_each_place(const void *input, uint8_t *output) {
    const program *text = input;
    size_t at = 0;
    for (size_t matched = 0; matched < PATTERN_SIZE;) {
        bool is_equal = text->bytes[at + matched] == text->levels[matched];
        matched = is_equal ? matched + 1 : 0;
        at += !is_equal;
    }
    output[at] = 1;
}

void measure_kernels(char *const *files) {
    (void)files;
    static program text;
    rng random = {1};
    jill_builtin_levels(text.levels);
    rng_fill_compressible(&random, text.bytes, PROGRAM_SIZE, 256);
    memcpy(text.bytes + PROGRAM_SIZE - PALETTE_BYTES, text.levels, PALETTE_BYTES);
    kernel_measure((kernel){.name = "jill-palette-search",
                            .input = &text,
                            .output_size = PROGRAM_SIZE,
                            .ours = search_by_shifts,
                            .baseline = search_each_place});
}
