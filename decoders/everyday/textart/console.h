/* The screen that ANSI art is drawn on. It grows downwards where a real one would scroll. */
#ifndef DECODERS_TEXTART_CONSOLE_H
#define DECODERS_TEXTART_CONSOLE_H

#include "screen.h"

/* Two canvases, each with the smaller ones that it has outgrown. */
enum { CONSOLE_MEMORY = 6 * TEXTART_SCREEN_MEMORY };

typedef struct console_canvas {
    text_cell *cells;
    uint32_t rows; /* up to the last that was written to */
    uint32_t room; /* in rows */
} console_canvas;

typedef struct console_place {
    uint32_t column, row;
} console_place;

typedef struct console {
    rd_job *job;
    uint32_t columns, rows_max;
    console_place cursor;
    uint8_t attribute;
    console_canvas shown;
    console_canvas wiped; /* the last picture that was cleared away */
    uint64_t fills_left;  /* cells that may still be filled in bulk */
    rd_text refusal;      /* not empty: a limit was passed, and nothing more is drawn */
} console;

/* Its limits grow with the size of the text that will be shown. */
console textart_console(rd_job *job, uint32_t columns, size_t text_size);

/* These stop at the edges. */
void textart_move_to(console *screen, int64_t column, int64_t row);
void textart_move_by(console *screen, int64_t right, int64_t down);

/* Shows control codes too. After the last column the cursor wraps at once. */
void textart_type(console *screen, const uint8_t *characters, size_t count);

void textart_clear_rest_of_row(console *screen);
void textart_clear(console *screen);

/* What is shown or, if that is blank, what was. It has no cells if the job is halted. */
text_screen textart_last_picture(console *screen);

#endif
