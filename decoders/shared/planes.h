/* Pixels that video hardware keeps in planes, merged to a byte each. */
#ifndef DECODERS_SHARED_PLANES_H
#define DECODERS_SHARED_PLANES_H

#include <retrodec/plugin.h>

/* Unchained VGA: four planes `plane_stride` apart hold every fourth pixel. Gives 4 x groups. */
static inline void merge_byte_planes(uint8_t *pixels, const uint8_t *planes, size_t plane_stride,
                                     size_t groups) {
    for (size_t group = 0; group < groups; group++) {
        for (size_t plane = 0; plane < 4; plane++) {
            pixels[4 * group + plane] = planes[plane * plane_stride + group];
        }
    }
}

/* A byte's bits, highest first, as the lowest bits of eight bytes, lowest first. */
static inline uint64_t spread_bits(uint8_t bits) {
    return (bits * UINT64_C(0x8040201008040201)) >> 7 & UINT64_C(0x0101010101010101);
}

/* EGA and its kin: plane p holds bit p of each pixel, the leftmost in bit 7. Gives 8 x groups. */
static inline void merge_bit_planes(uint8_t *pixels, const uint8_t *planes, size_t plane_stride,
                                    unsigned plane_count, size_t groups) {
    for (size_t group = 0; group < groups; group++) {
        uint64_t eight = 0;
        for (unsigned plane = 0; plane < plane_count; plane++) {
            eight |= spread_bits(planes[plane * plane_stride + group]) << plane;
        }
        for (unsigned x = 0; x < 8; x++) {
            pixels[8 * group + x] = (uint8_t)(eight >> (8 * x));
        }
    }
}

#endif
