#include "scumm/strips.h"

#include "shared/codecs/bit_stream.h"

/* A codec's tens name its method, and its units the bits of a colour. */
enum { CODEC_RAW = 1, COLOR_BITS_MIN = 4, COLOR_BITS_MAX = 8 };
enum { JUMP_BITS = 3, JUMP_BIAS = 4, RUN_BITS = 8 };

typedef enum method { NO_METHOD, STEPS_DOWN, STEPS_ACROSS, JUMPS } method;

static const struct {
    method method;
    bool has_holes;
} codecs[] = {
    [1] = {STEPS_DOWN, false},  [2] = {STEPS_ACROSS, false}, [3] = {STEPS_DOWN, true},
    [4] = {STEPS_ACROSS, true}, [6] = {JUMPS, false},        [8] = {JUMPS, true},
    [10] = {JUMPS, false},      [12] = {JUMPS, true},
};

typedef struct strip {
    uint8_t *corner;
    size_t stride, height;
} strip;

typedef struct pen {
    uint8_t color;
    int step;
    unsigned color_bits;
} pen;

CODEC_INLINE bool next_bit(bit_stream *bits) {
    return bits_get(bits, LSB_FIRST, 1) != 0;
}

/* 0: the same colour. 10: a new one. 110: one step on. 111: turn round, and one step on. */
CODEC_INLINE void step_pen(pen *ink, bit_stream *bits) {
    if (!next_bit(bits)) {
        return;
    }
    if (!next_bit(bits)) {
        ink->color = (uint8_t)bits_get(bits, LSB_FIRST, ink->color_bits);
        ink->step = -1;
        return;
    }
    ink->step = next_bit(bits) ? -ink->step : ink->step;
    ink->color = (uint8_t)(ink->color + ink->step);
}

/* 0: the same colour. 10: a new one. 11: a small jump, of which 0 stands for a run. Gives the
 * number of pixels that get the colour. */
CODEC_INLINE unsigned jump_pen(pen *ink, bit_stream *bits) {
    if (!next_bit(bits)) {
        return 1;
    }
    if (!next_bit(bits)) {
        ink->color = (uint8_t)bits_get(bits, LSB_FIRST, ink->color_bits);
        return 1;
    }
    int jump = (int)bits_get(bits, LSB_FIRST, JUMP_BITS) - JUMP_BIAS;
    ink->color = (uint8_t)(ink->color + jump);
    return jump != 0 ? 1 : (uint8_t)(bits_get(bits, LSB_FIRST, RUN_BITS) - 1) + 1u;
}

static void draw_packed(strip target, rd_reader *in, method how, unsigned color_bits) {
    pen ink = {.color = rd_u8(in), .step = -1, .color_bits = color_bits};
    bool is_down = how == STEPS_DOWN;
    size_t lines = is_down ? SCUMM_STRIP_WIDTH : target.height;
    size_t length = is_down ? target.height : SCUMM_STRIP_WIDTH;
    size_t line_pitch = is_down ? 1 : target.stride;
    size_t pixel_pitch = is_down ? target.stride : 1;
    bit_stream bits = bits_open(in);
    unsigned run = 1;
    for (size_t line = 0; line < lines; line++) {
        for (size_t i = 0; i < length; i++) {
            if (run > 0) {
                run--;
            } else if (how == JUMPS) {
                run = jump_pen(&ink, &bits) - 1;
            } else {
                step_pen(&ink, &bits);
            }
            target.corner[line * line_pitch + i * pixel_pitch] = ink.color;
        }
    }
    bits_close(&bits);
}

/* Gives whether the strip may have holes. */
static bool draw_strip(strip target, rd_reader *in) {
    unsigned codec = rd_u8(in);
    if (codec == CODEC_RAW) {
        for (size_t y = 0; y < target.height; y++) {
            rd_bytes(in, target.corner + y * target.stride, SCUMM_STRIP_WIDTH);
        }
        return false;
    }
    unsigned family = codec / 10;
    unsigned color_bits = codec % 10;
    if (family >= RD_COUNT(codecs) || codecs[family].method == NO_METHOD ||
        color_bits < COLOR_BITS_MIN || color_bits > COLOR_BITS_MAX) {
        return rd_fail(in, RD_UNSUPPORTED, "a strip has codec %u, which is not supported", codec);
    }
    draw_packed(target, in, codecs[family].method, color_bits);
    return codecs[family].has_holes;
}

void scumm_draw_strips(scumm_canvas *canvas, rd_reader in, uint32_t bias) {
    for (uint32_t x = 0; x < canvas->width && rd_ok(&in); x += SCUMM_STRIP_WIDTH) {
        rd_reader packed = rd_from(&in, rd_u32le(&in) - bias);
        strip target = {canvas->pixels + x, canvas->width, canvas->height};
        canvas->has_holes |= draw_strip(target, &packed);
    }
}

enum { EGA_SPECIAL = 0x80, EGA_DITHER = 0x40, EGA_SPECIAL_LENGTH = 0x3F, NIBBLE = 0x0F };

typedef struct ega_run {
    unsigned length;
    bool copies_left;
    uint8_t colors[2]; /* which take turns */
} ega_run;

static ega_run read_ega_run(rd_reader *in) {
    uint8_t code = rd_u8(in);
    ega_run run = {.length = code & EGA_SPECIAL_LENGTH};
    if (!(code & EGA_SPECIAL)) {
        run = (ega_run){.length = code >> 4, .colors = {code & NIBBLE, code & NIBBLE}};
    } else if (code & EGA_DITHER) {
        uint8_t pair = rd_u8(in);
        run.colors[0] = pair >> 4;
        run.colors[1] = pair & NIBBLE;
    } else {
        run.copies_left = true;
    }
    run.length = run.length != 0 ? run.length : rd_u8(in);
    return run;
}

/* Runs go down the columns, and a copy reaches into the strip before. */
static void draw_ega_strip(scumm_canvas *canvas, uint32_t x, rd_reader *in) {
    uint32_t end = x + SCUMM_STRIP_WIDTH;
    uint32_t y = 0;
    while (x < end && rd_ok(in)) {
        ega_run run = read_ega_run(in);
        for (unsigned i = 0; i < run.length && x < end; i++) {
            uint8_t *pixel = canvas->pixels + (size_t)y * canvas->width + x;
            *pixel = run.copies_left && x > 0 ? pixel[-1] : run.colors[i % 2];
            if (++y == canvas->height) {
                y = 0;
                x++;
            }
        }
    }
}

void scumm_draw_ega_strips(scumm_canvas *canvas, rd_reader in, uint32_t bias) {
    for (uint32_t x = 0; x < canvas->width && rd_ok(&in); x += SCUMM_STRIP_WIDTH) {
        rd_reader packed = rd_from(&in, rd_u16le(&in) - bias);
        draw_ega_strip(canvas, x, &packed);
    }
}

void scumm_draw_rows(scumm_canvas *canvas, rd_reader in) {
    for (size_t y = 0; y < canvas->height; y++) {
        rd_reader runs = rd_take(&in, rd_u16le(&in));
        uint8_t *row = canvas->pixels + y * canvas->width;
        for (size_t x = 0; x < canvas->width && rd_ok(&runs);) {
            uint8_t code = rd_u8(&runs);
            size_t length = (size_t)rd_min(code / 2u + 1, canvas->width - x);
            if (code & 1) {
                memset(row + x, rd_u8(&runs), length);
            } else {
                rd_bytes(&runs, row + x, length);
            }
            x += length;
        }
    }
}
