/* Text of any length, from a file into the facts. */
#ifndef DECODERS_SHARED_TEXT_FACT_H
#define DECODERS_SHARED_TEXT_FACT_H

#include <retrodec/plugin.h>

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
