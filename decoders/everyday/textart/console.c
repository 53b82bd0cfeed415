#include "console.h"

/* A few bytes can move the cursor far or clear much, so what they may cost is in step with the
 * file's size, from a start that no real art comes near. */
enum {
    ROWS_MAX = 10000,
    FREE_CELLS = ROWS_MAX * TEXTART_USUAL_COLUMNS,
    CELLS_PER_BYTE = TEXTART_USUAL_COLUMNS,
    FREE_FILLS = 4 * TEXTART_CELLS_MAX,
    FILLS_PER_BYTE = 256,

    SCREEN_ROWS = 25,
    FIRST_ROOM = 64,
};

console textart_console(rd_job *job, uint32_t columns, size_t text_size) {
    uint64_t cells = rd_min(FREE_CELLS + (uint64_t)text_size * CELLS_PER_BYTE, TEXTART_CELLS_MAX);
    return (console){.job = job,
                     .columns = columns,
                     .rows_max = (uint32_t)rd_min(cells / columns, ROWS_MAX),
                     .attribute = TEXTART_BLANK.attribute,
                     .fills_left = FREE_FILLS + (uint64_t)text_size * FILLS_PER_BYTE};
}

static uint32_t held_within(int64_t value, uint32_t last) {
    return value < 0 ? 0 : (uint32_t)rd_min((uint64_t)value, last);
}

/* The cursor may rest below the last row, where it cannot write. */
void textart_move_to(console *screen, int64_t column, int64_t row) {
    screen->cursor.column = held_within(column, screen->columns - 1);
    screen->cursor.row = held_within(row, screen->rows_max);
}

void textart_move_by(console *screen, int64_t right, int64_t down) {
    textart_move_to(screen, screen->cursor.column + right, screen->cursor.row + down);
}

static size_t cells_in(const console *screen, uint32_t rows) {
    return (size_t)rows * screen->columns;
}

static bool fill(console *screen, text_cell *cells, size_t count, text_cell value) {
    if (count > screen->fills_left) {
        screen->refusal = rd_print("the screen is cleared too often for a file of this size");
        return false;
    }
    screen->fills_left -= count;
    textart_fill(cells, count, value);
    return true;
}

static bool make_room(console *screen, uint32_t rows) {
    console_canvas *canvas = &screen->shown;
    uint32_t room =
        (uint32_t)rd_min(rd_max(rd_max(rows, 2ull * canvas->room), FIRST_ROOM), screen->rows_max);
    text_cell *cells = rd_allocate(screen->job, cells_in(screen, room) * sizeof *cells);
    if (cells == NULL) {
        return false;
    }
    if (canvas->rows > 0) {
        memcpy(cells, canvas->cells, cells_in(screen, canvas->rows) * sizeof *cells);
    }
    canvas->cells = cells;
    canvas->room = room;
    return true;
}

static bool grow_to(console *screen, uint32_t rows, text_cell filler) {
    console_canvas *canvas = &screen->shown;
    if (rows > screen->rows_max) {
        screen->refusal = rd_print("the picture goes on below row %u", screen->rows_max);
        return false;
    }
    bool has_grown = (rows <= canvas->room || make_room(screen, rows)) &&
                     fill(screen, canvas->cells + cells_in(screen, canvas->rows),
                          cells_in(screen, rows - canvas->rows), filler);
    if (has_grown) {
        canvas->rows = rows;
    }
    return has_grown;
}

/* NULL if it cannot be written. */
static text_cell *cell_at_cursor(console *screen) {
    console_place at = screen->cursor;
    if (at.row >= screen->shown.rows && !grow_to(screen, at.row + 1, TEXTART_BLANK)) {
        return NULL;
    }
    return screen->shown.cells + cells_in(screen, at.row) + at.column;
}

void textart_type(console *screen, const uint8_t *characters, size_t count) {
    for (text_cell *cells; count > 0 && (cells = cell_at_cursor(screen)) != NULL;) {
        uint32_t fitting = (uint32_t)rd_min(count, screen->columns - screen->cursor.column);
        for (size_t i = 0; i < fitting; i++) {
            cells[i] = (text_cell){characters[i], screen->attribute};
        }
        characters += fitting;
        count -= fitting;
        screen->cursor.column += fitting;
        if (screen->cursor.column == screen->columns) {
            screen->cursor = (console_place){0, screen->cursor.row + 1};
        }
    }
}

void textart_clear_rest_of_row(console *screen) {
    text_cell *cells = cell_at_cursor(screen);
    if (cells != NULL) {
        fill(screen, cells, screen->columns - screen->cursor.column,
             (text_cell){' ', screen->attribute});
    }
}

static bool shows_something(const console *screen) {
    for (size_t i = 0; i < cells_in(screen, screen->shown.rows); i++) {
        if (!text_is_blank(screen->shown.cells[i].character)) {
            return true;
        }
    }
    return false;
}

void textart_clear(console *screen) {
    if (shows_something(screen)) {
        console_canvas spare = screen->wiped;
        screen->wiped = screen->shown;
        screen->shown = spare;
    }
    screen->shown.rows = 0;
    screen->cursor = (console_place){0, 0};
    if (screen->attribute & ATTRIBUTE_PAPER) {
        grow_to(screen, SCREEN_ROWS, (text_cell){' ', screen->attribute});
    }
}

text_screen textart_last_picture(console *screen) {
    bool was_wiped = screen->wiped.rows > 0 && !shows_something(screen);
    console_canvas canvas = was_wiped ? screen->wiped : screen->shown;
    text_screen picture = {.cells = canvas.cells, .columns = screen->columns, .rows = canvas.rows};
    if (canvas.rows == 0) {
        rd_reader in = rd_input(screen->job);
        textart_allocate(&in, &picture, screen->columns);
    }
    return picture;
}
