/* Patches, the pictures whose columns are runs of pixels with gaps, and what they are drawn on. */
#ifndef DECODERS_DOOM_PATCH_H
#define DECODERS_DOOM_PATCH_H

#include <retrodec/plugin.h>

enum { DOOM_SIDE_MAX = 4096 };

typedef enum doom_patch_kind {
    DOOM_PATCH,
    DOOM_ROTT_PATCH,
    DOOM_ROTT_GLASS_PATCH /* some of its posts only tint what is behind them */
} doom_patch_kind;

typedef struct doom_patch {
    doom_patch_kind kind;
    rd_span bytes;
    uint32_t width, height;
    int32_t left, top;
} doom_patch;

/* All 256 indices can be drawn, so a cell needs a ninth bit to say that it was. */
typedef struct doom_canvas {
    rd_job *job;
    uint32_t width, height;
    uint16_t *cells; /* in the arena; NULL if the job is halted */
} doom_canvas;

static inline bool doom_are_sides(uint32_t width, uint32_t height) {
    return width - 1 < DOOM_SIDE_MAX && height - 1 < DOOM_SIDE_MAX;
}

/* Whether these bytes are a whole patch of Doom, or of Rise of the Triad. */
bool doom_parse_patch(rd_job *job, rd_span bytes, doom_patch *patch);
bool doom_parse_rott_patch(rd_job *job, rd_span bytes, doom_patch *patch);

doom_canvas doom_new_canvas(rd_job *job, uint32_t width, uint32_t height);

/* Draws a parsed patch with its corner here, clipped on all sides. */
void doom_paste(const doom_canvas *canvas, const doom_patch *patch, int32_t x, int32_t y);

/* `style` gives the palette, the aspect and the origin. What was not drawn is transparent. */
void doom_save_canvas(const doom_canvas *canvas, rd_picture style, const char *name);

#endif
