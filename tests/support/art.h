/* The project's own art and sound, drawn by code, from which the corpus is made.
 *
 * Pixels are indices into one palette of 16 hues of 16 shades: hue * 16 + shade. A format with
 * fewer colours takes the shade, or its top bits. */
#ifndef TESTS_SUPPORT_ART_H
#define TESTS_SUPPORT_ART_H

#include <stddef.h>
#include <stdint.h>

/* As 6-bit VGA levels. Index 0 is black. */
void art_palette(uint8_t levels[768]);

/* Hills under a sky. Variants that follow each other make an animation: the sun moves. */
void art_scene(uint8_t *pixels, unsigned width, unsigned height, unsigned variant);

/* A little creature, with `key` around it. */
void art_sprite(uint8_t *pixels, unsigned width, unsigned height, unsigned variant, uint8_t key);

enum { ART_SKY, ART_GRASS, ART_EARTH, ART_BRICK, ART_WATER, ART_GEM, ART_TILE_KINDS };

/* Tile number % ART_TILE_KINDS says what it shows; later rounds are in other hues. */
void art_tile(uint8_t *pixels, unsigned width, unsigned height, unsigned number);

/* The tile, below ART_TILE_KINDS, at a place in a side-on level of this height. */
unsigned art_level(unsigned x, unsigned y, unsigned height);

/* A short tune of fading notes, as unsigned 8-bit samples. */
void art_tune(uint8_t *samples, size_t count, unsigned variant);

#endif
