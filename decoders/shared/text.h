/* Text in files: tests of its characters, and the ways that it gets into the facts. */
#ifndef DECODERS_SHARED_TEXT_H
#define DECODERS_SHARED_TEXT_H

#include <retrodec/plugin.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static inline bool is_digit(int character) {
    return character >= '0' && character <= '9';
}

static inline bool is_printable(uint8_t character) {
    return character >= ' ' && character <= '~';
}

static inline bool is_all_printable(const uint8_t *text, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (!is_printable(text[i])) {
            return false;
        }
    }
    return true;
}

/* -1 for what is not a hexadecimal digit. */
static inline int hex_value(char digit) {
    char letter = rd_upper(digit);
    if (letter >= 'A' && letter <= 'F') {
        return letter - 'A' + 10;
    }
    return is_digit(digit) ? digit - '0' : -1;
}

/* Puts the code page 437 text that ends at a NUL or with its field. */
static inline void put_text_field(rd_node parent, const char *key, const uint8_t *field,
                                  size_t room) {
    rd_put_text(parent, key, field, rd_length_within(field, room), RD_CP437);
}

/* The length of a text up to a NUL, without the spaces that fill its field. */
static inline size_t trimmed_length(const uint8_t *field, size_t room) {
    size_t length = rd_length_within(field, room);
    while (length > 0 && field[length - 1] == ' ') {
        length--;
    }
    return length;
}

/* Puts a cartridge's title, which is Latin-1. */
static inline void put_cartridge_title(rd_node parent, const uint8_t *field, size_t room) {
    rd_put_text(parent, "title", field, trimmed_length(field, room), RD_LATIN1);
}

/* Puts the code page 437 text that ends at a NUL or with the reader. */
static inline void put_terminated_text(rd_node parent, const char *key, rd_reader in) {
    size_t size = (size_t)rd_min(rd_left(&in), RD_BORROW_MAX);
    const uint8_t *text = rd_borrow(&in, size);
    size_t length = text != NULL ? rd_length_within(text, size) : 0;
    rd_put_text(parent, key, text, length, RD_CP437);
    if (length == size && rd_more(&in) && rd_u8(&in) != '\0') {
        rd_damage(&in, RD_UNSUPPORTED, "a text is cut to its first %d bytes", RD_BORROW_MAX);
    }
}

#endif
