/* The objects that a SMUSH frame draws, and their codecs. */
#ifndef DECODERS_PICTURES_SMUSH_CODECS_H
#define DECODERS_PICTURES_SMUSH_CODECS_H

#include <retrodec/plugin.h>

enum { SMUSH_SIDE_MAX = 1024, SMUSH_MEMORY = 8 * 1024 * 1024 };
enum {
    SMUSH_RUNS = 1,
    SMUSH_RUNS_TOO = 3,
    SMUSH_SPANS = 21,
    SMUSH_BLOCKS = 37,
    SMUSH_SPANS_TOO = 44
};

typedef struct smush_object {
    unsigned codec;
    int32_t x, y;
    uint32_t width, height;
} smush_object;

typedef struct smush_canvas {
    uint8_t *pixels;
    uint32_t width, height;
} smush_canvas;

/* What codec 37 keeps from frame to frame. */
typedef struct smush_blocks {
    uint8_t *shown, *hidden, *codes;
    size_t plane_size;
} smush_blocks;

/* Makes room in the arena for objects of up to this size. */
smush_blocks smush_blocks_begin(rd_job *job, uint32_t width, uint32_t height);

/* Leaves the object in blocks->shown, and gives the distance between its rows. */
size_t smush_blocks_unpack(smush_blocks *blocks, smush_object object, rd_reader *in);

/* Reads the head of a FOBJ chunk. */
smush_object smush_read_object(rd_reader *in);

/* Draws the rest of that chunk, as far as it falls on the canvas. Only codec 37 needs `blocks`. */
void smush_draw(const smush_canvas *canvas, smush_blocks *blocks, smush_object object,
                rd_reader *in);

/* Unpacks runs until the room is full or the reader ends, and gives their size. */
size_t smush_unpack_runs(rd_reader *in, uint8_t *target, size_t room);

#endif
