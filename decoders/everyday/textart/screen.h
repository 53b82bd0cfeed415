/* What the formats of screens have in common: their limits, options and artifacts. */
#ifndef DECODERS_TEXTART_SCREEN_H
#define DECODERS_TEXTART_SCREEN_H

#include "sauce.h"
#include "shared/text_screen.h"

enum {
    TEXTART_USUAL_COLUMNS = 80,
    TEXTART_COLUMNS_MAX = 1000,
    TEXTART_CELLS_MAX = 4000000,
    TEXTART_SCREEN_MEMORY = TEXTART_CELLS_MAX * sizeof(text_cell) + 64 * RD_KIB,
};

#define TEXTART_ARTIFACTS "screen.png, screen.txt, screen.bin, info.json"

/* What a cell is until something writes it. */
#define TEXTART_BLANK ((text_cell){' ', 0x07})

/* A format whose files settle the width declares only the first. */
enum { TEXTART_OPTION_BLINK, TEXTART_OPTION_COLUMNS, TEXTART_OPTION_COUNT };
extern const rd_option textart_options[TEXTART_OPTION_COUNT];

/* The user's number of columns, or else this one. */
uint32_t textart_columns(const rd_job *job, uint32_t stated);

void textart_fill(text_cell *cells, size_t count, text_cell value);

/* Blank rows for at least this many cells. NULL, and `in` fails, if that is none or too many. */
text_cell *textart_allocate(const rd_reader *in, text_screen *screen, uint64_t count);

/* Writes all artifacts. The format has read `file->content` up to its present place. */
void textart_save(const sauced_file *file, text_screen screen);

/* The same for the next cells of the content, or as many as it has. */
void textart_save_bare_cells(sauced_file *file, text_screen screen, uint64_t count);

#endif
