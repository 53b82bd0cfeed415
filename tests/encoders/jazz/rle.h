/* Jazz Jackrabbit's run-length code: a packer, and the plain unpacker that the tuned one must
 * equal. */
#ifndef TESTS_ENCODERS_JAZZ_RLE_H
#define TESTS_ENCODERS_JAZZ_RLE_H

#include "jazz/unpack.h"
#include "support/put.h"

/* Tokens for at least one byte. As in the game's files, the end token carries the last. */
void jazz_put_tokens(buffer *out, const void *data, size_t size);

/* The same, after their size. */
void jazz_put_block(buffer *out, const void *bytes, size_t size);

/* A block of one value. */
void jazz_put_flat_block(buffer *out, uint8_t value, size_t size);

jazz_progress jazz_unpack_plainly(rd_span tokens, uint8_t *out, size_t room);

#endif
