/* Plain decoders that go bit by bit and byte by byte, and trust their input. */
#ifndef TESTS_SUPPORT_CODECS_HUFFMAN_REFERENCE_H
#define TESTS_SUPPORT_CODECS_HUFFMAN_REFERENCE_H

#include <stddef.h>
#include <stdint.h>

/* Dynamic blocks only. */
void inflate_reference(const uint8_t *packed, uint8_t *out);
/* With the 8 KiB window and the literal tree. */
void implode_reference(const uint8_t *packed, uint8_t *out, size_t size);
/* With binary literals. */
void dcl_reference(const uint8_t *packed, uint8_t *out);

#endif
