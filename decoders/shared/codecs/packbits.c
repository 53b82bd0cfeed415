#include "shared/codecs/packbits.h"

#include "shared/rows.h"

enum { REPEAT = 128, STEP = 32 /* bytes that are moved at once */ };

static inline size_t units_in_packet(uint8_t control, bool is_targa) {
    if (control < REPEAT || is_targa) {
        return control % REPEAT + 1U;
    }
    return control == REPEAT ? 0 : 257U - control;
}

/* These two overshoot, but never beyond the longest packet and one unit more. */
static inline void copy_roughly(uint8_t *out, const uint8_t *literals, size_t size) {
    for (size_t at = 0; at < size; at += STEP) {
        memcpy(out + at, literals + at, STEP);
    }
}

static inline void repeat_roughly(uint8_t *out, const uint8_t *repeated, size_t unit, size_t size) {
    if (unit == 1) {
        uint8_t step[STEP];
        memset(step, *repeated, STEP);
        for (size_t at = 0; at < size; at += STEP) {
            memcpy(out + at, step, STEP);
        }
        return;
    }
    for (size_t at = 0; at < size; at += unit) {
        memcpy(out + at, repeated, PACKBITS_UNIT_MAX);
    }
}

/* Unpacks whole packets for as long as the longest would fit both the window and the output. */
__attribute__((always_inline)) static inline size_t
unpack_window(rd_reader *in, uint8_t *out, size_t size, size_t unit, bool is_targa) {
    const size_t margin = PACKBITS_RUN_MAX * unit + PACKBITS_UNIT_MAX;
    const rd_span window = rd_window(in, 1);
    size_t used = 0;
    size_t done = 0;
    while (used + margin <= window.size && done + margin <= size) {
        uint8_t control = window.data[used++];
        size_t length = units_in_packet(control, is_targa) * unit;
        if (control < REPEAT) {
            if (out != NULL) {
                copy_roughly(out + done, window.data + used, length);
            }
            used += length;
        } else if (length > 0) {
            if (out != NULL) {
                repeat_roughly(out + done, window.data + used, unit, length);
            }
            used += unit;
        }
        done += length;
    }
    rd_consume(in, used);
    return done;
}

static size_t unpack_quickly(const packbits *stream, rd_reader *in, uint8_t *out, size_t size) {
    return stream->unit == 1 && !stream->is_targa
               ? unpack_window(in, out, size, 1, false)
               : unpack_window(in, out, size, stream->unit, stream->is_targa);
}

static void open_packet(packbits *stream, rd_reader *in) {
    uint8_t control = rd_u8(in);
    size_t length = units_in_packet(control, stream->is_targa) * stream->unit;
    stream->is_repeat = control >= REPEAT;
    if (stream->is_repeat && length > 0) {
        rd_bytes(in, stream->repeated, stream->unit);
    }
    stream->pending = rd_ok(in) ? (uint16_t)length : 0;
}

static size_t drain_packet(packbits *stream, rd_reader *in, uint8_t *out, size_t room) {
    size_t size = (size_t)rd_min(stream->pending, room);
    stream->pending = (uint16_t)(stream->pending - size);
    if (stream->is_repeat) {
        for (size_t at = 0; out != NULL && at < size; at++) {
            out[at] = stream->repeated[at % stream->unit];
        }
    } else if (out != NULL) {
        rows_read(in, out, size);
    } else {
        size_t held = (size_t)rd_min(size, rd_left(in));
        rd_consume(in, held);
        rd_need(in, size - held);
    }
    return size;
}

static inline uint8_t *advanced(uint8_t *out, size_t done) {
    return out != NULL ? out + done : NULL;
}

bool packbits_unpack(packbits *stream, rd_reader *in, uint8_t *out, size_t size) {
    size_t done = 0;
    while (done < size && rd_ok(in)) {
        if (stream->pending == 0) {
            done += unpack_quickly(stream, in, advanced(out, done), size - done);
            open_packet(stream, in);
        }
        done += drain_packet(stream, in, advanced(out, done), size - done);
    }
    if (out != NULL) {
        memset(out + done, 0, size - done);
    }
    return rd_ok(in);
}
