/* What the pictures of AGI and SCI0 are drawn with. They are programs, and a fill stops at whatever
 * was drawn before, so each tool must set just the pixels that Sierra's did. Only what the player
 * sees is kept: the planes of depth and control never affect it. */
#ifndef DECODERS_PC_SIERRA_CANVAS_H
#define DECODERS_PC_SIERRA_CANVAS_H

#include <retrodec/plugin.h>

enum { SIERRA_AREA_MAX = 320 * 190, SIERRA_FIRST_COMMAND = 0xF0 };
enum { SIERRA_BRUSH_RADIUS = 7, SIERRA_BRUSH_SQUARE = 0x10, SIERRA_BRUSH_SPRAYS = 0x20 };

typedef struct sierra_canvas {
    rd_reader *in;
    int width, height;
    bool is_pen_down;
    uint8_t colors; /* two, which alternate as on a chessboard */
    uint8_t brush;
    uint8_t pixels[SIERRA_AREA_MAX];
    uint16_t queue[SIERRA_AREA_MAX]; /* of a fill */
} sierra_canvas;

/* A white one, or NULL if the job is halted. */
sierra_canvas *sierra_new_canvas(rd_reader *in, int width, int height);

/* Whether the next byte belongs to the present command. */
bool sierra_has_argument(const rd_reader *in);

/* A step of one byte: for x and then for y, a sign and three bits. */
rd_point sierra_short_step(rd_point from, unsigned step);

void sierra_line(sierra_canvas *canvas, rd_point from, rd_point to);

/* Paints the white area around a point. */
void sierra_fill(sierra_canvas *canvas, rd_point start);

/* Dabs the brush once, from its upper left corner. Wide pixels, as AGI's, cover two columns. */
void sierra_dab(sierra_canvas *canvas, rd_point corner, unsigned seed, bool has_wide_pixels);

/* Writes image.png, and notes where the commands ended, unless the reader has failed. */
void sierra_save_canvas(const sierra_canvas *canvas, rd_aspect aspect);

#endif
