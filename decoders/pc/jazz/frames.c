#include "jazz/frames.h"

typedef struct pen {
    rd_reader *in;
    uint8_t *screen;
    size_t position;
} pen;

/* Moves over the next pixels and gives the first, or NULL if they are not to be drawn. */
static uint8_t *claim(pen *self, size_t count) {
    if (count > JAZZ_SCREEN_BYTES - self->position) {
        rd_fail(self->in, RD_CORRUPT, "a frame runs past the end of the screen");
    }
    if (!rd_ok(self->in)) {
        return NULL;
    }
    self->position += count;
    return self->screen + self->position - count;
}

/* A row at a time, since a longer copy reads what it has just written. */
static void draw_from_above(pen *self, size_t count) {
    uint8_t *pixels = claim(self, count);
    for (size_t done = 0; pixels != NULL && done < count; done += JAZZ_SCREEN_WIDTH) {
        memcpy(pixels + done, pixels + done - JAZZ_SCREEN_WIDTH,
               (size_t)rd_min(count - done, JAZZ_SCREEN_WIDTH));
    }
}

static void draw_run(pen *self, size_t count) {
    uint8_t color = rd_u8(self->in);
    uint8_t *pixels = claim(self, count);
    if (pixels != NULL) {
        memset(pixels, color, count);
    }
}

/* Gives the pixels that it drew, or NULL. */
static uint8_t *draw_literal(pen *self, size_t count) {
    const uint8_t *colors = rd_borrow(self->in, count);
    uint8_t *pixels = claim(self, count);
    return pixels != NULL ? memcpy(pixels, colors, count) : NULL;
}

/* ---- Key frames ----------------------------------------------------------------------------- */

enum { KEY_RUN = 0x40, KEY_LONG_RUN = 0x7F, KEY_ABOVE = 0x80, KEY_LONG_ABOVE = 0xFF };
enum { COLOR_FROM_ABOVE = 0xFF };

static void draw_key_literal(pen *self, size_t count) {
    uint8_t *pixels = draw_literal(self, count);
    if (pixels == NULL) {
        return;
    }
    const uint8_t *above = pixels - JAZZ_SCREEN_WIDTH;
    for (size_t i = 0; i < count; i++) {
        pixels[i] = pixels[i] == COLOR_FROM_ABOVE ? above[i] : pixels[i];
    }
}

void jazz_read_key_frame(rd_reader *in, jazz_canvas *canvas) {
    pen self = {.in = in, .screen = jazz_screen_of(canvas)};
    while (self.position < JAZZ_SCREEN_BYTES && rd_ok(in)) {
        size_t code = rd_u8(in);
        if (code < KEY_RUN) {
            draw_key_literal(&self, code + 1);
        } else if (code < KEY_ABOVE) {
            draw_run(&self, code == KEY_LONG_RUN ? rd_u16le(in) : code - KEY_RUN + 1);
        } else {
            draw_from_above(&self, code == KEY_LONG_ABOVE ? rd_u16le(in) : code - KEY_ABOVE + 1);
        }
    }
}

/* ---- Delta frames --------------------------------------------------------------------------- */

enum { DELTA_END = 0, DELTA_ABOVE = 0x20, DELTA_RUN = 0x40, DELTA_CHAINED = 0x80 };
enum { LONG_SKIP = 255 };

static void skip_pixels(pen *self) {
    size_t count = rd_u8(self->in);
    claim(self, count == LONG_SKIP ? count + rd_u16le(self->in) : count);
}

/* Gives the last code of the chain, which is DELTA_END after a fault too. */
static uint8_t draw_chain(pen *self) {
    uint8_t code = 0;
    do {
        code = rd_u8(self->in);
        if (code & DELTA_RUN) {
            draw_run(self, code & (DELTA_RUN - 1));
        } else if (code & DELTA_ABOVE) {
            draw_from_above(self, code & (DELTA_ABOVE - 1));
        } else {
            draw_literal(self, code & (DELTA_ABOVE - 1));
        }
    } while (code & DELTA_CHAINED);
    return code;
}

void jazz_read_delta_frame(rd_reader *in, jazz_canvas *canvas) {
    pen self = {.in = in, .screen = jazz_screen_of(canvas)};
    do {
        skip_pixels(&self);
    } while (draw_chain(&self) != DELTA_END);
    if (self.position < JAZZ_SCREEN_BYTES) {
        rd_fail(in, RD_CORRUPT, "a frame ends %u pixels before the end of the screen",
                (unsigned)(JAZZ_SCREEN_BYTES - self.position));
    }
}
