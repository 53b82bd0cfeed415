/* Inflate, implode and DCL, each streamed through its window as an archive's entry is. */
#include <stdlib.h>

#include "bare_job.h"
#include "kernel.h"
#include "support/codecs/dcl_pack.h"
#include "support/codecs/deflate_pack.h"
#include "support/codecs/huffman_reference.h"
#include "support/codecs/implode_pack.h"
#include "support/rng.h"

enum { PLAIN_SIZE = 1024 * 1024, REACH = 8192 };
enum { IMPLODE_FLAGS = IMPLODE_8K_WINDOW | IMPLODE_LITERAL_TREE };

typedef struct stream {
    buffer packed;
    void (*unpack)(rd_reader *in, lz_window *window);
} stream;

static void unpack(const void *input, uint8_t *output) {
    const stream *work = input;
    bare_job bare;
    rd_reader in = bare_job_open(&bare, &work->packed, output);
    lz_window window = lz_open(in.job, (lz_target){.to = LZ_TO_ARTIFACT, .size = PLAIN_SIZE});
    work->unpack(&in, &window);
    if (!lz_close(&window, &in)) {
        abort();
    }
}

static void inflate(rd_reader *in, lz_window *window) {
    inflate_unpack(in, window, INFLATE_DEFLATE);
}

static void explode(rd_reader *in, lz_window *window) {
    implode_unpack(in, window, IMPLODE_FLAGS);
}

static void inflate_plainly(const void *input, uint8_t *output) {
    inflate_reference(((const stream *)input)->packed.data, output);
}

static void explode_plainly(const void *input, uint8_t *output) {
    implode_reference(((const stream *)input)->packed.data, output, PLAIN_SIZE);
}

static void unpack_dcl_plainly(const void *input, uint8_t *output) {
    dcl_reference(((const stream *)input)->packed.data, output);
}

/* Shaped like a program: bytes of uneven frequency between short copies from near and far. */
static buffer program_like_bytes(void) {
    rng random = {1};
    buffer plain = {0};
    while (plain.size < PLAIN_SIZE) {
        if (plain.size < REACH || rng_chance(&random, 65)) {
            put_u8(&plain, rng_below(&random, 2U << rng_below(&random, 8)));
            continue;
        }
        size_t distance = 1 + rng_below(&random, (size_t)REACH >> rng_below(&random, 8));
        for (unsigned left = 3 + rng_below(&random, 2U << rng_below(&random, 5)); left > 0;
             left--) {
            put_u8(&plain, plain.data[plain.size - distance]);
        }
    }
    return plain;
}

static void measure(const char *name, stream work, kernel_pass *baseline) {
    kernel_measure((kernel){.name = name,
                            .input = &work,
                            .output_size = PLAIN_SIZE,
                            .ours = unpack,
                            .baseline = baseline});
    buffer_free(&work.packed);
}

void measure_kernels(char *const *files) {
    (void)files;
    buffer bytes = program_like_bytes();
    rd_span plain = {bytes.data, PLAIN_SIZE};
    measure("inflate", (stream){deflate_pack(plain, (deflate_style){0}), inflate}, inflate_plainly);
    measure("implode", (stream){implode_pack(plain, IMPLODE_FLAGS), explode}, explode_plainly);
    measure("dcl", (stream){dcl_pack(plain, DCL_BINARY, DCL_LOW_BITS_MAX), dcl_unpack},
            unpack_dcl_plainly);
    buffer_free(&bytes);
}
