/* Merging the four planes of an image. Levels spend their time in the shared grid and in PNG. */
#include "kernel.h"
#include "shared/planes.h"
#include "support/rng.h"

enum { PIXELS = 320 * 200, PLANES = 4, PLANE_SIZE = PIXELS / PLANES };

static void merge_groups(const void *input, uint8_t *output) {
    merge_byte_planes(output, input, PLANE_SIZE, PLANE_SIZE);
}

static void merge_pixels(const void *input, uint8_t *output) {
    const uint8_t *planes = input;
    for (size_t i = 0; i < PIXELS; i++) {
        output[i] = planes[i % PLANES * PLANE_SIZE + i / PLANES];
    }
}

void measure_kernels(char *const *files) {
    (void)files;
    static uint8_t planes[PIXELS];
    rng_fill_compressible(&(rng){1}, planes, sizeof planes, 256);
    kernel_measure((kernel){.name = "hocus-planes",
                            .input = planes,
                            .output_size = PIXELS,
                            .ours = merge_groups,
                            .baseline = merge_pixels});
}
