#include "board.h"

#include "shared/text_screen.h"

enum {
    EMPTY = 0,
    EDGE = 1,
    TRANSPORTER = 30,
    LINE = 31,
    OBJECT = 36,
    PUSHER = 40,
    FIRST_TEXT = 47, /* on blue, and so on through the colours */
    WHITE_TEXT = 53,
};

/* Of the elements that change their looks, the first. */
static const uint8_t glyphs[FIRST_TEXT] = {
    ' ', ' ',  ' ', ' ', 2,   132, 157, 4,   12,  10,  232, 240, 250, 11,  127, '/',
    '/', '\\', 248, 176, 176, 219, 178, 177, 254, 18,  29,  178, ' ', 206, '<', 206,
    '*', 205,  153, 5,   2,   '*', '^', 24,  31,  234, 227, 186, 233, 'O', ' '};

static unsigned joins_line(const zzt_tile *tiles, unsigned x, unsigned y) {
    unsigned element = x < ZZT_COLUMNS && y < ZZT_ROWS ? tiles[y * ZZT_COLUMNS + x].element : EDGE;
    return element == LINE || element == EDGE;
}

static uint8_t line_glyph(const zzt_tile *tiles, unsigned x, unsigned y) {
    static const uint8_t by_joints[] = {249, 208, 210, 186, 181, 188, 187, 185,
                                        198, 200, 201, 204, 205, 202, 203, 206};
    return by_joints[joins_line(tiles, x, y - 1) | joins_line(tiles, x, y + 1) << 1 |
                     joins_line(tiles, x - 1, y) << 2 | joins_line(tiles, x + 1, y) << 3];
}

/* Chooses among glyphs that face west, east, north and south. */
static uint8_t facing_glyph(const zzt_tile *tile, const char *choices) {
    return (uint8_t)choices[tile->step_x != 0 ? tile->step_x > 0 : 2 + (tile->step_y >= 0)];
}

static text_cell cell_at(const zzt_tile *tiles, unsigned x, unsigned y) {
    const zzt_tile *tile = &tiles[y * ZZT_COLUMNS + x];
    if (tile->element >= FIRST_TEXT) { /* whose colour is its character */
        unsigned paper = tile->element == WHITE_TEXT ? 0 : tile->element - FIRST_TEXT + 1U;
        return (text_cell){tile->color, (uint8_t)(paper << ATTRIBUTE_PAPER_SHIFT | ATTRIBUTE_INK)};
    }
    switch (tile->element) {
    case EMPTY:
        return (text_cell){' ', 0};
    case LINE:
        return (text_cell){line_glyph(tiles, x, y), tile->color};
    case OBJECT:
        return (text_cell){tile->is_actor ? tile->parameter : glyphs[OBJECT], tile->color};
    case TRANSPORTER:
        return (text_cell){facing_glyph(tile, "<>^v"), tile->color};
    case PUSHER:
        return (text_cell){facing_glyph(tile, "\x11\x10\x1E\x1F"), tile->color};
    default:
        return (text_cell){glyphs[tile->element], tile->color};
    }
}

void zzt_draw_board(rd_job *job, const zzt_tile tiles[ZZT_TILES], const char *name) {
    text_cell cells[ZZT_TILES];
    for (unsigned i = 0; i < ZZT_TILES; i++) {
        cells[i] = cell_at(tiles, i % ZZT_COLUMNS, i / ZZT_COLUMNS);
    }
    text_screen screen = {.cells = cells, .columns = ZZT_COLUMNS, .rows = ZZT_ROWS};
    text_screen_save_picture(job, &screen, name);
}
