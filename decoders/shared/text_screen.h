/* The PC's text mode: cells of a character and its colours, written as UTF-8 and as a picture. */
#ifndef DECODERS_SHARED_TEXT_SCREEN_H
#define DECODERS_SHARED_TEXT_SCREEN_H

#include <retrodec/plugin.h>

enum {
    ATTRIBUTE_INK = 0x0F,
    ATTRIBUTE_BRIGHT = 0x08,
    ATTRIBUTE_PAPER = 0x70,
    ATTRIBUTE_PAPER_SHIFT = 4,
    ATTRIBUTE_BLINK = 0x80,

    CP437_HOUSE = 0x7F,
    CP437_BLOCKS_FIRST = 0xB0, /* shades, frames and blocks */
    CP437_BLOCKS_LAST = 0xDF,
    CP437_HARD_SPACE = 0xFF,
};

typedef struct text_cell {
    uint8_t character, attribute;
} text_cell;

typedef struct text_screen {
    const text_cell *cells; /* by rows */
    uint32_t columns, rows;
    bool has_ice_colors;       /* ATTRIBUTE_BLINK brightens the paper instead */
    const rd_palette *palette; /* of 16 colours; NULL for RGBI */
    const uint8_t *font;       /* 256 glyphs as in vga_font.h; NULL for that font */
    uint32_t glyph_height;     /* of `font` */
} text_screen;

static inline bool text_is_blank(uint8_t character) {
    return character == ' ' || character == 0 || character == CP437_HARD_SPACE;
}

/* On a screen the control codes are pictures too. Writes that of one, or of CP437_HOUSE. */
void text_write_control_glyph(rd_job *job, uint8_t control);

/* Writes screen.txt, a line for each row, and screen.png, in which blinking text is visible. */
void text_screen_save(rd_job *job, const text_screen *screen);

/* Only the picture, under this name. */
void text_screen_save_picture(rd_job *job, const text_screen *screen, const char *name);

#endif
