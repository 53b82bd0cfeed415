/* A code is a count and a pixel to repeat, or else a zero and an escape: one of the three below, or
 * a number of literal pixels, whose bytes are padded to an even number. */
#include "pictures/bmp_runs.h"

enum { END_OF_ROW, END_OF_PICTURE, JUMP };
enum { CODE_SIZE = 2, CODE_SIZE_MAX = CODE_SIZE + RD_RGB * BMP_RUN_MAX + 1 };

typedef struct pen {
    uint8_t *row;
    uint32_t x, width;
    bool is_row_done;
} pen;

static inline size_t code_size(const uint8_t *code, unsigned bits) {
    if (code[0] != 0) {
        return bits == 24 ? 1 + RD_RGB : CODE_SIZE;
    }
    if (code[1] <= JUMP) {
        return code[1] == JUMP ? 2 * CODE_SIZE : CODE_SIZE;
    }
    return CODE_SIZE + 2 * (size_t)rd_groups((size_t)code[1] * bits, 16);
}

static inline void draw_pixels(uint8_t *out, const uint8_t *stored, size_t count, unsigned bits,
                               bool is_repeat) {
    if (bits == 4) {
        for (size_t i = 0; i < count; i++) {
            uint8_t pair = stored[is_repeat ? 0 : i / 2];
            out[i] = i % 2 == 0 ? pair >> 4 : pair & 15;
        }
    } else if (!is_repeat) {
        memcpy(out, stored, count * (bits / 8));
    } else if (bits == 8) {
        memset(out, *stored, count);
    } else {
        for (size_t i = 0; i < count; i++) {
            memcpy(out + RD_RGB * i, stored, RD_RGB);
        }
    }
}

/* What passes the row's end is dropped. */
static inline void draw(pen *at, const uint8_t *stored, unsigned count, unsigned bits,
                        bool is_repeat) {
    uint32_t kept = (uint32_t)rd_min(count, at->width - at->x);
    if (at->row != NULL) {
        draw_pixels(at->row + at->x * rd_groups(bits, 8), stored, kept, bits, is_repeat);
    }
    at->x += kept;
}

static inline void obey(bmp_runs *runs, pen *at, const uint8_t *code) {
    if (code[0] != 0) {
        draw(at, code + 1, code[0], runs->bits, true);
    } else if (code[1] > JUMP) {
        draw(at, code + CODE_SIZE, code[1], runs->bits, false);
    } else if (code[1] == JUMP) {
        at->x = (uint32_t)rd_min(at->x + code[2], at->width);
        if (code[3] > 0) {
            runs->x = at->x;
            runs->blank_rows = (uint8_t)(code[3] - 1);
            at->is_row_done = true;
        }
    } else {
        runs->has_ended = code[1] == END_OF_PICTURE;
        at->is_row_done = true;
    }
}

/* Near the end of the file, where the code may be cut: its literals count as far as they go. */
static void obey_last_code(bmp_runs *runs, pen *at, rd_reader *in, rd_span rest) {
    uint8_t code[CODE_SIZE_MAX] = {0};
    memcpy(code, rest.data, rest.size);
    size_t size = code_size(code, runs->bits);
    size_t held = (size_t)rd_min(size, rest.size);
    rd_consume(in, held);
    if (rd_need(in, size - held) || code[1] > JUMP) {
        obey(runs, at, code);
    }
}

static void obey_window(bmp_runs *runs, pen *at, rd_reader *in) {
    const rd_span window = rd_window(in, CODE_SIZE_MAX);
    if (window.size < CODE_SIZE_MAX) {
        obey_last_code(runs, at, in, window);
        return;
    }
    size_t used = 0;
    while (!at->is_row_done && used + CODE_SIZE_MAX <= window.size) {
        const uint8_t *code = window.data + used;
        used += code_size(code, runs->bits);
        obey(runs, at, code);
    }
    rd_consume(in, used);
}

void pictures_bmp_unpack_row(bmp_runs *runs, rd_reader *in, uint8_t *row, uint32_t width) {
    if (row != NULL) {
        memset(row, 0, width * (size_t)rd_groups(runs->bits, 8));
    }
    if (runs->blank_rows > 0) {
        runs->blank_rows--;
        return;
    }
    pen at = {.row = row, .x = runs->x, .width = width, .is_row_done = runs->has_ended};
    runs->x = 0;
    /* A file may end with its last pixel. */
    while (!at.is_row_done && rd_ok(in) && (at.x < width || rd_left(in) > 0)) {
        obey_window(runs, &at, in);
    }
}

void pictures_bmp_finish_runs(const bmp_runs *runs, rd_reader *in) {
    if (!runs->has_ended) {
        rd_accept(in, (const uint8_t[]){0, END_OF_PICTURE}, CODE_SIZE);
    }
}
