/* Packs MARIA graphics, and unpacks them the plain way. */
#ifndef TESTS_ENCODERS_ATARI7800_GRAPHICS_H
#define TESTS_ENCODERS_ATARI7800_GRAPHICS_H

#include "atari7800/sheet.h"
#include "support/put.h"

extern const char *const maria_mode_names[MARIA_MODES];

unsigned maria_pixels_per_byte(maria_mode mode);

/* Unpacks a pixel at a time, from a table of where each mode takes each bit of an entry. */
void maria_reference_unpack(maria_mode mode, unsigned palette, const uint8_t *bytes, size_t count,
                            uint8_t *pixels);

/* The byte that shows these entries. */
uint8_t maria_pack_byte(maria_mode mode, const uint8_t *pixels);

/* Stores an item's pixels, given by rows, where `items` says. The ROM grows with zeros as needed.
 */
void maria_put_item(buffer *rom, maria_mode mode, const maria_items *items, uint32_t number,
                    const uint8_t *pixels);

/* Fills all the items with creatures of our own art, in 160A. */
void maria_put_creatures(buffer *rom, const maria_items *items);

#endif
