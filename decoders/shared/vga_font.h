/* The VGA's text font, in code page 437, and the drawing of a glyph of any such font. A glyph is a
 * byte for each row from the top, with the highest bit leftmost. */
#ifndef DECODERS_SHARED_VGA_FONT_H
#define DECODERS_SHARED_VGA_FONT_H

#include <stddef.h>
#include <stdint.h>

enum { VGA_GLYPH_WIDTH = 8, VGA_GLYPH_HEIGHT = 16, VGA_GLYPH_COUNT = 256 };

/* The build makes it: see vga_font.cmake. */
extern const uint8_t vga_font[VGA_GLYPH_COUNT * VGA_GLYPH_HEIGHT];

static inline const uint8_t *vga_glyph(uint8_t character) {
    return vga_font + (size_t)character * VGA_GLYPH_HEIGHT;
}

/* Fills `height` rows of 8 pixels, which start `stride` bytes apart. */
static inline void vga_paint_glyph(uint8_t *pixels, size_t stride, const uint8_t *glyph,
                                   size_t height, uint8_t ink, uint8_t paper) {
    for (size_t y = 0; y < height; y++) {
        uint8_t bits = glyph[y];
        for (size_t x = 0; x < VGA_GLYPH_WIDTH; x++) {
            pixels[y * stride + x] = bits & 0x80 >> x ? ink : paper;
        }
    }
}

#endif
