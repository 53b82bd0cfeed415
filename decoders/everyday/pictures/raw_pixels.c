#include "pictures/raw_pixels.h"

void pictures_raw_read(const rd_reader *in, uint64_t offset, uint8_t *bytes, size_t size) {
    rd_reader rest = rd_at(in, rd_min(offset, rd_size(in)));
    size_t held = (size_t)rd_min(size, rd_left(&rest));
    rd_bytes(&rest, bytes, held);
    memset(bytes + held, 0, size - held);
}

static inline void split(uint8_t *restrict pixels, const uint8_t *restrict bytes, size_t size,
                         unsigned depth) {
    const unsigned per_byte = 8 / depth;
    for (size_t i = 0; i < size; i++) {
        for (unsigned x = 0; x < per_byte; x++) {
            pixels[i * per_byte + x] =
                (uint8_t)(bytes[i] >> (8 - depth * (x + 1)) & ((1 << depth) - 1));
        }
    }
}

/* A constant depth lets the compiler unroll each loop. */
void pictures_raw_split(uint8_t *pixels, const uint8_t *bytes, size_t size, unsigned depth) {
    if (depth == 1) {
        split(pixels, bytes, size, 1);
    } else if (depth == 2) {
        split(pixels, bytes, size, 2);
    } else if (depth == 4) {
        split(pixels, bytes, size, 4);
    } else {
        memcpy(pixels, bytes, size);
    }
}

void pictures_raw_palette(rd_palette *palette, unsigned depth) {
    static const uint8_t cga[] = {0, 11, 13, 15};
    const uint32_t count = UINT32_C(1) << depth;
    palette->count = count;
    for (uint32_t i = 0; i < count; i++) {
        if (count == RD_COUNT(cga)) {
            palette->colors[i] = color_from_rgbi(cga[i]);
        } else if (count > 2 && count <= RGBI_COLORS) {
            palette->colors[i] = color_from_rgbi(i);
        } else {
            palette->colors[i] = color_from_grey(i, count - 1);
        }
    }
}
