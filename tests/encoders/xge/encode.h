/* Writes XGE files, by the same reading of the documents as the decoders. */
#ifndef TESTS_ENCODERS_XGE_ENCODE_H
#define TESTS_ENCODERS_XGE_ENCODE_H

#include "support/put.h"
#include "xge/tiles.h"

enum { XGE_GLYPH_SIZE = 64, XGE_FONT_LEVELS = 36 };

/* With a header size of 0 the levels overwrite the start of the first glyph. */
buffer xge_encode_font(const uint8_t levels[XGE_FONT_LEVELS], size_t header_size,
                       const uint8_t *glyphs, size_t glyph_count);

/* The art's tiles. */
buffer xge_encode_tiles(unsigned count);

buffer xge_encode_map(const uint32_t *numbers, size_t count, unsigned entry_size);

/* The smallest PCX that has a palette: one pixel, and the art's colours times 4. */
buffer xge_encode_pcx(void);

#endif
