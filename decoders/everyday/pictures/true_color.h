/* Little-endian pixels of 16, 24 or 32 bits that hold their colour, as BMP and TGA store them. */
#ifndef DECODERS_PICTURES_TRUE_COLOR_H
#define DECODERS_PICTURES_TRUE_COLOR_H

#include "shared/rows.h"

/* The bits of a pixel that each channel has. */
typedef struct color_masks {
    uint32_t red, green, blue, alpha;
} color_masks;

typedef struct color_channel {
    unsigned shift;
    uint8_t kept;        /* after the shift: the channel's highest bits, up to eight */
    uint8_t levels[256]; /* those bits, widened */
} color_channel;

typedef struct true_color {
    unsigned stored_size; /* bytes of a pixel */
    rd_pixels pixels;     /* RD_RGBA if there is a mask for alpha */
    bool is_bgr;          /* the bytes are blue, green, red and perhaps alpha */
    color_channel channels[RD_RGBA];
} true_color;

/* 5-5-5 for up to 16 bits, otherwise 8-8-8. Neither has alpha. */
color_masks pictures_usual_masks(unsigned bits);

/* Whether the bits of each mask lie together. */
bool pictures_masks_valid(color_masks masks);

void pictures_true_color_init(true_color *color, unsigned bits, color_masks masks);

/* Converts a row, and may overwrite ROW_SPARE bytes behind it. */
void pictures_true_color_row(const true_color *color, uint8_t *pixels, const uint8_t *stored,
                             size_t width, uint32_t cpu);

/* Whether the last byte of any of these pixels is not 0. */
bool pictures_any_alpha(const uint8_t *stored, size_t size, size_t pixel_size);

#endif
