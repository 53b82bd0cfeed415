/* MARIA unpacking: one 16 KiB bank of sprites in each mode. */
#include <retrodec/text.h>

#include "encoders/atari7800/graphics.h"
#include "kernel.h"

enum { PALETTE = 5 };

typedef struct bank {
    maria_mode mode;
    maria_unpacker unpacker;
    buffer bytes;
} bank;

static void unpack_tuned(const void *input, uint8_t *output) {
    const bank *work = input;
    atari7800_unpack(&work->unpacker, work->bytes.data, work->bytes.size, output);
}

static void unpack_plainly(const void *input, uint8_t *output) {
    const bank *work = input;
    maria_reference_unpack(work->mode, PALETTE, work->bytes.data, work->bytes.size, output);
}

/* The speed does not depend on the bytes, so the user's files would show nothing new. */
void measure_kernels(char *const *files) {
    (void)files;
    bank work = {0};
    maria_put_creatures(&work.bytes, &(maria_items){.width = 2, .height = 16, .count = 512});
    for (work.mode = MARIA_160A; work.mode < MARIA_MODES; work.mode++) {
        atari7800_prepare(&work.unpacker, work.mode, PALETTE, false, kernel_cpu());
        rd_text name = rd_print("maria-%s", maria_mode_names[work.mode]);
        kernel_measure((kernel){.name = name.chars,
                                .input = &work,
                                .output_size = work.bytes.size * work.unpacker.pixels_per_byte,
                                .ours = unpack_tuned,
                                .baseline = unpack_plainly});
    }
    buffer_free(&work.bytes);
}
