/* Unpacking masked EGA tiles, of which each map reads 384. */
#include "duke1/graphics.h"
#include "encoders/duke1/encode.h"
#include "kernel.h"
#include "support/rng.h"

enum { PIXELS = 384 * DUKE1_TILE_PIXELS, GROUPS = PIXELS / DUKE1_GROUP_PIXELS };

static void unpack_groups(const void *input, uint8_t *output) {
    duke1_unpack(output, input, GROUPS, true);
}

static void unpack_pixels(const void *input, uint8_t *output) {
    duke_reference_unpack(output, input, PIXELS);
}

void measure_kernels(char *const *files) {
    (void)files;
    static uint8_t packed[GROUPS * DUKE1_GROUP_SIZE];
    rng_fill_compressible(&(rng){1}, packed, sizeof packed, 256);
    kernel_measure((kernel){.name = "duke1-tiles",
                            .input = packed,
                            .output_size = PIXELS,
                            .ours = unpack_groups,
                            .baseline = unpack_pixels});
}
