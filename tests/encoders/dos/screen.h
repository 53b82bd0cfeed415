/* A text screen, as a game shows one when it ends. */
#ifndef TESTS_ENCODERS_DOS_SCREEN_H
#define TESTS_ENCODERS_DOS_SCREEN_H

#include "support/put.h"

enum { SCREEN_COLUMNS = 80, SCREEN_ROWS = 25, SCREEN_SIZE = 2 * SCREEN_COLUMNS * SCREEN_ROWS };

/* A framed greeting over a landscape of block characters. */
buffer screen_farewell(void);

void screen_set(buffer *screen, unsigned column, unsigned row, unsigned character,
                unsigned attribute);

#endif
