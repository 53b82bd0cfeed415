/* Builds Jazz Jackrabbit's cutscenes. */
#ifndef TESTS_ENCODERS_JAZZ_SCENES_H
#define TESTS_ENCODERS_JAZZ_SCENES_H

#include "jazz/screen.h"
#include "support/put.h"

/* A block of a width, a height and pixels. */
buffer jazz_encode_still(const uint8_t *pixels, unsigned width, unsigned height);

/* The bodies of frame chunks. */
buffer jazz_encode_key_frame(const uint8_t *screen);
buffer jazz_encode_delta_frame(const uint8_t *before, const uint8_t *screen);

/* The start of an animation, with the art's palette. Chunks follow, and last the chunk `_E`. */
buffer jazz_begin_movie(void);

/* Adds a chunk with this two-byte tag, and frees the body. */
void jazz_put_chunk(buffer *movie, const char *tag, buffer body);

/* A page of these commands. */
buffer jazz_encode_page(unsigned palette_item, const char *commands, size_t size);

/* Frees the pages and the items. */
buffer jazz_encode_cutscene(const buffer *pages, size_t page_count, const buffer *items,
                            size_t item_count);

#endif
