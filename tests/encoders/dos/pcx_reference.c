#include "encoders/dos/pcx_reference.h"

enum { RUN_MARK = 0xC0, RUN_MAX = 63 };

void pcx_reference_unpack(const uint8_t *packed, uint8_t *out, size_t size) {
    for (size_t done = 0; done < size; packed++) {
        size_t count = *packed >= RUN_MARK ? *packed++ & RUN_MAX : 1;
        for (; count > 0 && done < size; count--) {
            out[done++] = *packed;
        }
    }
}

void pcx_reference_merge(const pcx_picture *picture, const uint8_t *lines, uint8_t *pixels) {
    const pcx_picture shape = *picture;
    const size_t line_size = pcx_line_size(picture);
    for (size_t y = 0; y < shape.height; y++, lines += shape.planes * line_size) {
        for (size_t bit = 0; bit < (size_t)shape.width * shape.bits; bit += shape.bits) {
            unsigned index = 0;
            for (unsigned plane = 0; plane < shape.planes; plane++) {
                uint8_t from_here = (uint8_t)(lines[plane * line_size + bit / 8] << bit % 8);
                if (shape.bits == 8) {
                    *pixels++ = from_here;
                } else {
                    index |= (unsigned)from_here >> (8 - shape.bits) << plane;
                }
            }
            if (shape.bits < 8) {
                *pixels++ = (uint8_t)index;
            }
        }
    }
}
