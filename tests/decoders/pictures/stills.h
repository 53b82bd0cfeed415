/* What the tests of still pictures share. */
#ifndef TESTS_DECODERS_PICTURES_STILLS_H
#define TESTS_DECODERS_PICTURES_STILLS_H

#include "support/codecs/packbits_pack.h"
#include "support/kit.h"

/* Noise with runs in it. The same size gives the same bytes. */
static inline buffer streaky_bytes(size_t size) {
    rng random = {size};
    buffer bytes = {0};
    while (bytes.size < size) {
        put_fill(&bytes, rng_byte(&random), rng_chance(&random, 2) ? rng_below(&random, 600) : 1);
    }
    return cut_to(bytes, size);
}

/* Reverses the order of pieces of this size: rows, or pixels. */
static inline buffer reversed(buffer bytes, size_t piece_size) {
    buffer out = {0};
    for (size_t end = bytes.size; end > 0; end -= piece_size) {
        put_bytes(&out, bytes.data + end - piece_size, piece_size);
    }
    buffer_free(&bytes);
    return out;
}

/* From RGB or RGBA to the order in which BMP and TGA store them. */
static inline buffer blue_first(buffer pixels, size_t pixel_size) {
    for (size_t at = 0; pixel_size >= RD_RGB && at < pixels.size; at += pixel_size) {
        uint8_t red = pixels.data[at];
        pixels.data[at] = pixels.data[at + 2];
        pixels.data[at + 2] = red;
    }
    return pixels;
}

/* image.png must hold these pixels, which are freed. */
static inline const artifact *expect_image(const harness_result *result, buffer pixels) {
    const artifact *image = expect_bytes(result, "image.png", pixels.data, pixels.size);
    buffer_free(&pixels);
    return image;
}

static inline void expect_entry(const artifact *image, size_t index, const char rgba[static 4]) {
    assert_memory_equal(&image->palette.colors[index], rgba, sizeof(rd_color));
}

static inline void expect_refused(const char *format, buffer file, rd_error kind,
                                  const char *words) {
    decode_case input = {.name = "BAD", .bytes = file, .format = format};
    expect_error(decode_and_free(input), STATUS_FAILED, kind, words);
}

static inline void add_variant(corpus *out, const char *format, const char *name, buffer file) {
    add_seed(out, format, rd_print("seeds/%s.%s", name, format).chars, NULL, file);
}

#endif
