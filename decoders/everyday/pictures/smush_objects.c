#include "pictures/smush_codecs.h"

smush_object smush_read_object(rd_reader *in) {
    smush_object object;
    object.codec = rd_u16le(in) & 0xFF;
    object.x = rd_s16le(in);
    object.y = rd_s16le(in);
    object.width = rd_u16le(in);
    object.height = rd_u16le(in);
    rd_skip(in, 4);
    if (rd_max(object.width, object.height) > SMUSH_SIDE_MAX) {
        rd_fail(in, RD_LIMIT, "an object has a side of over %u", SMUSH_SIDE_MAX);
    }
    return object;
}

/* A code holds a count less 1, above a bit that says whether one byte is repeated. */
size_t smush_unpack_runs(rd_reader *in, uint8_t *target, size_t room) {
    enum { LONGEST_RUN = 1 + 128 };
    size_t size = 0;
    while (size < room && rd_more(in)) {
        rd_span window = rd_window(in, LONGEST_RUN);
        size_t at = 0;
        do {
            bool repeats = (window.data[at] & 1) != 0;
            size_t count = (size_t)rd_min(window.data[at] / 2 + 1U, room - size);
            const uint8_t *stored = window.data + at + 1;
            at += 1 + (repeats ? 1 : count);
            if (at > window.size) {
                break;
            }
            if (repeats) {
                memset(target + size, *stored, count);
            } else {
                memcpy(target + size, stored, count);
            }
            size += count;
        } while (size < room && at + LONGEST_RUN <= window.size);
        rd_consume(in, at);
    }
    return size;
}

/* Gaps and spans of pixels take turns. The last span may overhang. */
static void unpack_spans(rd_reader *in, uint8_t *row, size_t width) {
    for (size_t x = rd_u16le(in); x < width && rd_ok(in);) {
        size_t count = (size_t)rd_min(rd_u16le(in) + 1U, width - x);
        rd_bytes(in, row + x, count);
        x += count;
        x += x < width ? rd_u16le(in) : 0;
    }
}

static void draw_row(const smush_canvas *canvas, smush_object object, uint32_t number,
                     const uint8_t *row) {
    int64_t y = (int64_t)object.y + number;
    size_t first = object.x < 0 ? (size_t)-object.x : 0;
    size_t left = object.x < 0 ? 0 : (size_t)object.x;
    if ((uint64_t)y >= canvas->height || first >= object.width || left >= canvas->width) {
        return;
    }
    size_t count = (size_t)rd_min(object.width - first, canvas->width - left);
    uint8_t *target = canvas->pixels + (size_t)y * canvas->width + left;
    if (object.codec == SMUSH_BLOCKS) {
        memcpy(target, row + first, count);
        return;
    }
    for (size_t x = 0; x < count; x++) {
        target[x] = row[first + x] != 0 ? row[first + x] : target[x];
    }
}

static void draw_rows(const smush_canvas *canvas, smush_object object, rd_reader *in) {
    uint8_t row[SMUSH_SIDE_MAX];
    for (uint32_t y = 0; y < object.height && rd_ok(in); y++) {
        rd_reader stored = rd_take(in, rd_u16le(in));
        memset(row, 0, object.width);
        if (object.codec < SMUSH_SPANS) {
            smush_unpack_runs(&stored, row, object.width);
        } else {
            unpack_spans(&stored, row, object.width);
        }
        draw_row(canvas, object, y, row);
    }
}

static void draw_blocks(const smush_canvas *canvas, smush_blocks *blocks, smush_object object,
                        rd_reader *in) {
    size_t stride = smush_blocks_unpack(blocks, object, in);
    for (uint32_t y = 0; y < object.height && rd_ok(in); y++) {
        draw_row(canvas, object, y, blocks->shown + y * stride);
    }
}

void smush_draw(const smush_canvas *canvas, smush_blocks *blocks, smush_object object,
                rd_reader *in) {
    switch (object.codec) {
    case SMUSH_RUNS:
    case SMUSH_RUNS_TOO:
    case SMUSH_SPANS:
    case SMUSH_SPANS_TOO:
        draw_rows(canvas, object, in);
        break;
    case SMUSH_BLOCKS:
        draw_blocks(canvas, blocks, object, in);
        break;
    default:
        rd_fail(in, RD_UNSUPPORTED, "codec %u is not supported", object.codec);
    }
}
