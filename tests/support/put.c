#include "support/put.h"

#include <stdlib.h>

void put_bytes(buffer *out, const void *bytes, size_t size) {
    if (!buffer_append(out, bytes, size)) {
        abort();
    }
}

void put_fill(buffer *out, unsigned byte, size_t count) {
    if (!buffer_reserve(out, count)) {
        abort();
    }
    memset(out->data + out->size, (int)byte, count);
    out->size += count;
}

void put_until(buffer *out, unsigned byte, size_t size) {
    put_fill(out, byte, size - out->size);
}

void put_text(buffer *out, const char *text) {
    put_bytes(out, text, strlen(text));
}

void put_text_field(buffer *out, const char *text, size_t size, unsigned filler) {
    size_t length = strnlen(text, size);
    put_bytes(out, text, length);
    put_fill(out, filler, size - length);
}

void put_and_free(buffer *out, buffer part) {
    put_bytes(out, part.data, part.size);
    buffer_free(&part);
}

typedef enum byte_order { LITTLE, BIG } byte_order;

static void set_number(buffer *out, size_t offset, uint64_t value, size_t size, byte_order order) {
    uint8_t bytes[sizeof value];
    for (size_t i = 0; i < size; i++) {
        bytes[order == BIG ? size - 1 - i : i] = (uint8_t)(value >> (8 * i));
    }
    if (offset > out->size || !buffer_write_at(out, offset, bytes, size)) {
        abort();
    }
}

void put_u8(buffer *out, uint64_t value) {
    set_number(out, out->size, value, 1, LITTLE);
}

void put_le16(buffer *out, uint64_t value) {
    set_le16(out, out->size, value);
}

void put_le24(buffer *out, uint64_t value) {
    set_number(out, out->size, value, 3, LITTLE);
}

void put_le32(buffer *out, uint64_t value) {
    set_le32(out, out->size, value);
}

void put_be16(buffer *out, uint64_t value) {
    set_be16(out, out->size, value);
}

void put_be32(buffer *out, uint64_t value) {
    set_be32(out, out->size, value);
}

void set_le16(buffer *out, size_t offset, uint64_t value) {
    set_number(out, offset, value, 2, LITTLE);
}

void set_le32(buffer *out, size_t offset, uint64_t value) {
    set_number(out, offset, value, 4, LITTLE);
}

void set_be16(buffer *out, size_t offset, uint64_t value) {
    set_number(out, offset, value, 2, BIG);
}

void set_be32(buffer *out, size_t offset, uint64_t value) {
    set_number(out, offset, value, 4, BIG);
}

void put_bits(bit_writer *bits, uint32_t value, unsigned width) {
    while (width-- > 0) {
        if (bits->room == 0) {
            bits->open_byte = bits->out->size;
            bits->room = 8;
            put_u8(bits->out, 0);
        }
        bits->room--;
        bits->out->data[bits->open_byte] |= (uint8_t)((value >> width & 1) << bits->room);
    }
}
