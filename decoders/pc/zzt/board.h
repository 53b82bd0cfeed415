/* One board of ZZT: a screen of tiles, and the state of those that act. */
#ifndef DECODERS_PC_ZZT_BOARD_H
#define DECODERS_PC_ZZT_BOARD_H

#include <retrodec/plugin.h>

enum { ZZT_COLUMNS = 60, ZZT_ROWS = 25, ZZT_TILES = ZZT_COLUMNS * ZZT_ROWS };

typedef struct zzt_tile {
    uint8_t element, color;
    bool is_actor; /* then the rest is set */
    uint8_t parameter;
    int16_t step_x, step_y;
} zzt_tile;

/* Writes the board as the game shows it when it is lit. */
void zzt_draw_board(rd_job *job, const zzt_tile tiles[ZZT_TILES], const char *name);

#endif
