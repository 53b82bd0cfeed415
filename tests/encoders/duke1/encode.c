#include "encoders/duke1/encode.h"

#include "support/layouts.h"

enum { PLANES = 4, MASK_PLANE = 4, GROUP = 8, RECORD_SIZE = 128, FILLER = 0xB8 };

static void put_groups(buffer *file, const uint8_t *pixels, size_t count) {
    for (size_t at = 0; at < count; at += GROUP) {
        put_bit_plane(file, pixels + at, GROUP, MASK_PLANE);
        file->data[file->size - 1] ^= UINT8_MAX; /* a set bit is opaque */
        put_bit_planes(file, pixels + at, GROUP, PLANES);
    }
}

buffer duke_encode_tiles(const uint8_t *pixels, unsigned count, unsigned width, unsigned height) {
    buffer file = {0};
    put_u8(&file, count);
    put_u8(&file, width / GROUP);
    put_u8(&file, height);
    put_groups(&file, pixels, count * width * height);
    put_until(&file, FILLER, rd_groups(file.size, RECORD_SIZE) * RECORD_SIZE);
    return file;
}

buffer duke_encode_backdrop(const uint8_t *pixels) {
    buffer file = {0};
    put_le24(&file, 0);
    put_groups(&file, pixels, DUKE_BACKDROP_TILES * 16 * 16);
    return file;
}

buffer duke_encode_screen(const uint8_t pixels[DUKE_SCREEN_PIXELS]) {
    buffer file = {0};
    put_bit_planes(&file, pixels, DUKE_SCREEN_PIXELS, PLANES);
    return file;
}

buffer duke_encode_map(const uint16_t cells[DUKE_MAP_CELLS]) {
    buffer file = {0};
    for (size_t i = 0; i < DUKE_MAP_CELLS; i++) {
        put_le16(&file, cells[i]);
    }
    return file;
}

void duke_reference_unpack(uint8_t *pixels, const uint8_t *packed, size_t pixel_count) {
    for (size_t i = 0; i < pixel_count; i++) {
        const uint8_t *group = packed + i / GROUP * (1 + PLANES);
        size_t shift = GROUP - 1 - i % GROUP;
        unsigned color = 0;
        for (unsigned plane = 0; plane < PLANES; plane++) {
            color |= (group[1 + plane] >> shift & 1U) << plane;
        }
        pixels[i] = (uint8_t)(group[0] >> shift & 1 ? color : DUKE_HOLE);
    }
}
