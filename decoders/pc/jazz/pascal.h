/* Turbo Pascal strings: a length byte, then characters in code page 437. */
#ifndef DECODERS_JAZZ_PASCAL_H
#define DECODERS_JAZZ_PASCAL_H

#include "shared/text.h"

/* The characters of a string whose field has room for `room`; the rest of it is left-over junk.
 * As in Pascal, a longer string is cut to fit. */
static inline rd_span jazz_field(const uint8_t *field, size_t room) {
    return (rd_span){field + 1, (size_t)rd_min(field[0], room)};
}

/* Borrows a string that takes no more room than it needs. Empty on failure. */
static inline rd_span jazz_read_string(rd_reader *in) {
    size_t length = rd_u8(in);
    const uint8_t *chars = rd_borrow(in, length);
    return chars != NULL ? (rd_span){chars, length} : (rd_span){(const uint8_t *)"", 0};
}

static inline void jazz_put_string(rd_node parent, const char *key, rd_span string) {
    rd_put_text(parent, key, string.data, string.size, RD_CP437);
}

/* A string as part of a companion's name: in upper case, with `_` for all that is not ASCII. */
static inline rd_text jazz_name_part(rd_span string) {
    rd_text part = {0};
    for (size_t i = 0; i < string.size; i++) {
        uint8_t character = is_printable(string.data[i]) ? string.data[i] : '_';
        rd_append_char(&part, rd_upper((char)character));
    }
    return part;
}

#endif
