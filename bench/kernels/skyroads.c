/* The LZS unpacker, on a dithered backdrop or on the first picture of the user's own files. */
#include "encoders/skyroads/encode.h"
#include "kernel.h"
#include "support/art.h"
#include "support/rng.h"

enum { WIDTH = SKYROADS_SCREEN_WIDTH, HEIGHT = SKYROADS_SCREEN_HEIGHT };

typedef struct block {
    rd_span packed;
    size_t size;
} block;

/* The whole block is in the window and the budget is endless, so no host is needed. */
static rd_reader open_bytes(rd_job *job, rd_source *source, rd_span bytes) {
    *job = (rd_job){.read_budget = UINT64_MAX, .input = source};
    *source = (rd_source){.size = bytes.size, .window_size = bytes.size, .window = bytes.data};
    return rd_input(job);
}

static void unpack(const void *input, uint8_t *output) {
    const block *work = input;
    rd_job job;
    rd_source source;
    rd_reader in = open_bytes(&job, &source, work->packed);
    skyroads_unpack_into(&in, output, work->size);
}

static void unpack_plainly(const void *input, uint8_t *output) {
    const block *work = input;
    skyroads_reference_unpack(work->packed.data, output, work->size);
}

/* False unless the file opens with a whole picture that fits the screen. */
static bool measure_file(buffer file) {
    static uint8_t pixels[WIDTH * HEIGHT + LZS_SLACK];
    rd_job job;
    rd_source source;
    rd_reader in = open_bytes(&job, &source, (rd_span){file.data, file.size});
    skyroads_colors colors;
    skyroads_area area;
    if (!skyroads_read_colors(&in, &colors) || !skyroads_read_area(&in, &area)) {
        return false;
    }
    block work = {{file.data + rd_tell(&in), rd_left(&in)}, (size_t)area.width * area.height};
    if (work.size > WIDTH * HEIGHT || !skyroads_unpack_into(&in, pixels, work.size)) {
        return false;
    }
    kernel_measure((kernel){"skyroads-lzs", &work, work.size, unpack, unpack_plainly});
    return true;
}

/* Noise keeps the copies as short as they are in the game's backdrops. */
static buffer own_backdrop(void) {
    static uint8_t pixels[WIDTH * HEIGHT];
    art_scene(pixels, WIDTH, HEIGHT, 0);
    rng random = {1};
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] ^= (uint8_t)rng_below(&random, 8);
    }
    buffer file = {0};
    skyroads_put_colors(&file, UINT8_MAX);
    skyroads_put_picture(&file, (skyroads_area){0, 0, WIDTH, HEIGHT}, pixels);
    return file;
}

void measure_kernels(char *const *files) {
    bool has_measured = false;
    for (; *files != NULL; files++) {
        buffer file = kernel_read_file(*files);
        has_measured |= measure_file(file);
        buffer_free(&file);
    }
    if (!has_measured) {
        buffer file = own_backdrop();
        measure_file(file);
        buffer_free(&file);
    }
}
