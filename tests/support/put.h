/* Building files. These abort when memory runs out, so encoders need no checks. */
#ifndef TESTS_SUPPORT_PUT_H
#define TESTS_SUPPORT_PUT_H

#include <retrodec/bytes.h>

#include "base/buffer.h"

void put_bytes(buffer *out, const void *bytes, size_t size);
void put_fill(buffer *out, unsigned byte, size_t count);
/* Adds bytes until the buffer has this size. */
void put_until(buffer *out, unsigned byte, size_t size);
/* Without its NUL. */
void put_text(buffer *out, const char *text);
/* A field of this size: as much of the text as fits, and then this byte. */
void put_text_field(buffer *out, const char *text, size_t size, unsigned filler);
/* Appends another buffer and frees it. */
void put_and_free(buffer *out, buffer part);

/* Each takes the low bits of its value. */
void put_u8(buffer *out, uint64_t value);
void put_le16(buffer *out, uint64_t value);
void put_le24(buffer *out, uint64_t value);
void put_le32(buffer *out, uint64_t value);
void put_be16(buffer *out, uint64_t value);
void put_be32(buffer *out, uint64_t value);

/* These overwrite bytes that are already there. */
void set_le16(buffer *out, size_t offset, uint64_t value);
void set_le32(buffer *out, size_t offset, uint64_t value);
void set_be16(buffer *out, size_t offset, uint64_t value);
void set_be32(buffer *out, size_t offset, uint64_t value);

/* The inverse of shared/bits.h: highest bit first, with whole bytes allowed in between. */
typedef struct bit_writer {
    buffer *out;
    size_t open_byte;
    unsigned room; /* bits still free in that byte */
} bit_writer;

void put_bits(bit_writer *bits, uint32_t value, unsigned width);

#endif
