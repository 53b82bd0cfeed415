#include "encoders/scumm/pack.h"

#include "support/codecs/bit_writer.h"
#include "support/layouts.h"
#include "support/variants.h"

enum { STRIP = 8 };

buffer scumm_pack_block(const char *tag, buffer body) {
    buffer out = {0};
    if (strlen(tag) == 2) {
        put_le32(&out, body.size + 6);
        put_text(&out, tag);
    } else {
        put_text(&out, tag);
        put_be32(&out, body.size + 8);
    }
    return joined(out, body);
}

/* A strip's pixels, in the order of their codec. */
static buffer unroll(buffer pixels, unsigned width, unsigned x, bool is_down) {
    size_t height = pixels.size / width;
    buffer out = {0};
    for (size_t i = 0; i < STRIP * height; i++) {
        size_t at = is_down ? i % height * width + i / height : i / STRIP * width + i % STRIP;
        put_u8(&out, pixels.data[at + x]);
    }
    return out;
}

static void put_codes(buffer *out, buffer pixels, bool jumps, unsigned color_bits) {
    put_u8(out, pixels.data[0]);
    bit_writer bits = {.out = out};
    int step = -1;
    for (size_t i = 1; i < pixels.size; i++) {
        int change = pixels.data[i] - pixels.data[i - 1];
        size_t run = run_at(pixels, i, 255);
        if (change == 0 && jumps && run > 4) {
            put_number(&bits, LSB_FIRST, 3 | 4 << 2 | (uint32_t)run << 5, 13);
            i += run - 1;
        } else if (change == 0) {
            put_number(&bits, LSB_FIRST, 0, 1);
        } else if (jumps && change >= -4 && change < 4) {
            put_number(&bits, LSB_FIRST, 3 | (uint32_t)(change + 4) << 2, 5);
        } else if (change == step || change == -step) {
            put_number(&bits, LSB_FIRST, change == step ? 3 : 7, 3);
            step = change;
        } else {
            put_number(&bits, LSB_FIRST, 1 | (uint32_t)pixels.data[i] << 2, 2 + color_bits);
            step = -1;
        }
    }
}

buffer scumm_pack_strips(buffer pixels, unsigned width, unsigned codec, unsigned bias) {
    buffer out = filled(0, (size_t)width / STRIP * 4);
    for (unsigned x = 0; x < width; x += STRIP) {
        set_le32(&out, (size_t)x / STRIP * 4, out.size + bias);
        put_u8(&out, codec);
        buffer strip = unroll(pixels, width, x, codec / 10 == 1 || codec / 10 == 3);
        if (codec == 1) {
            put_bytes(&out, strip.data, strip.size);
        } else {
            put_codes(&out, strip, codec >= 60, codec % 10);
        }
        buffer_free(&strip);
    }
    buffer_free(&pixels);
    return out;
}

static void put_ega_runs(buffer *out, buffer strip) {
    size_t height = strip.size / STRIP;
    for (size_t i = 0, run = 0; i < strip.size; i += run) {
        const uint8_t *at = strip.data + i;
        run = run_at(strip, i, 255);
        if (run >= 8) {
            put_u8(out, at[0]);
            put_u8(out, run);
        } else if (i >= height && i + 3 <= strip.size && memcmp(at, at - height, 3) == 0) {
            run = 3;
            put_u8(out, 0x80 | run);
        } else if (run == 1 && i + 1 < strip.size) {
            run = 2;
            put_u8(out, 0xC0 | run);
            put_u8(out, (unsigned)at[0] << 4 | at[1]);
        } else {
            put_u8(out, run << 4 | at[0]);
        }
    }
}

buffer scumm_pack_ega(buffer pixels, unsigned width) {
    buffer out = filled(0, 2 + (size_t)width / STRIP * 2);
    for (unsigned x = 0; x < width; x += STRIP) {
        set_le16(&out, 2 + (size_t)x / STRIP * 2, out.size);
        buffer strip = unroll(pixels, width, x, true);
        put_ega_runs(&out, strip);
        buffer_free(&strip);
    }
    set_le16(&out, 0, out.size);
    buffer_free(&pixels);
    return out;
}

buffer scumm_pack_rows(buffer pixels, unsigned width) {
    buffer out = filled(0, 10);
    set_le16(&out, 2, width);
    set_le16(&out, 4, pixels.size / width);
    for (size_t start = 0; start < pixels.size; start += width) {
        buffer row = {0};
        for (size_t x = 0, run = 0; x < width; x += run) {
            run = run_at(pixels, start + x, width - x);
            put_u8(&row, (run - 1) * 2 + (run > 1));
            put_u8(&row, pixels.data[start + x]);
        }
        put_le16(&out, row.size);
        put_and_free(&out, row);
    }
    buffer_free(&pixels);
    return scumm_pack_block("BOMP", out);
}
