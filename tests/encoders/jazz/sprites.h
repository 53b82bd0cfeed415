/* Builds Jazz Jackrabbit's sprite files and fonts. */
#ifndef TESTS_ENCODERS_JAZZ_SPRITES_H
#define TESTS_ENCODERS_JAZZ_SPRITES_H

#include "support/put.h"

enum { DRAWING_SIDE_MAX = 64 };

/* Planar and masked drawings need a width that is a multiple of 4. */
typedef struct drawing {
    uint8_t pixels[DRAWING_SIDE_MAX * DRAWING_SIDE_MAX];
    unsigned width, height; /* a height of 0 makes an empty slot, where the format has those */
    bool is_masked;
    uint8_t x_offset, y_offset;
} drawing;

/* SPRITES.nnn if it has offsets, else MAINCHAR.000. */
buffer jazz_encode_sprites(const drawing *slots, unsigned count, bool has_offsets);

/* BONUS.000, whose last drawings are glyphs. */
buffer jazz_encode_bonus_sprites(const drawing *slots, unsigned total, unsigned sprite_count);

/* FONTS.000. */
buffer jazz_encode_planar_font(const drawing *slots, unsigned count);

/* A .0FN font, with spaces of 4 and lines of 10. */
buffer jazz_encode_packed_font(const drawing *slots, unsigned count);

#endif
