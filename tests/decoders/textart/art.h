/* What the tests of text art share. */
#ifndef TESTS_TEXTART_ART_H
#define TESTS_TEXTART_ART_H

#include "support/kit.h"

typedef struct sauce_fields {
    unsigned data_type, file_type, width, flags;
    const char *comment;
} sauce_fields;

enum { SAUCE_SIZE = 128, SAUCE_COMMENT_COUNT_AT = 104 };

static inline buffer with_sauce(buffer file, sauce_fields fields) {
    size_t size = file.size;
    put_u8(&file, 0x1A);
    if (fields.comment != NULL) {
        put_text(&file, "COMNT");
        put_text_field(&file, fields.comment, 64, ' ');
    }
    put_text(&file, "SAUCE00");
    put_text_field(&file, "Caf\x82", 35, ' ');
    put_text_field(&file, "retrodec", 20, 0);
    put_text_field(&file, "", 20, ' ');
    put_text(&file, "19940401");
    put_le32(&file, size);
    put_u8(&file, fields.data_type);
    put_u8(&file, fields.file_type);
    put_le16(&file, fields.width);
    put_fill(&file, 0, 6);
    put_u8(&file, fields.comment != NULL);
    put_u8(&file, fields.flags);
    put_text_field(&file, "IBM VGA", 22, 0);
    return file;
}

/* Bands of shades that brighten towards the right. */
static inline buffer band_cells(unsigned columns, unsigned rows) {
    buffer cells = {0};
    for (unsigned i = 0; i < columns * rows; i++) {
        put_u8(&cells, 0xB0 + 3 * (i % columns) / columns);
        put_u8(&cells, 0x19 + i / columns % 7);
    }
    return cells;
}

static inline void expect_cells(const harness_result *result, buffer cells) {
    expect_bytes(result, "screen.bin", cells.data, cells.size);
    buffer_free(&cells);
}

static inline void expect_text(const harness_result *result, const char *name, const char *text) {
    expect_bytes(result, name, text, strlen(text));
}

#endif
