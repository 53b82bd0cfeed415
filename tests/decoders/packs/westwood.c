#include "westwood.h"

#include "support/layouts.h"

enum { SEARCH_DEPTH = 4200 /* a little beyond the reach of a relative copy */ };

static size_t common_length(const uint8_t *left, const uint8_t *right, size_t most) {
    size_t length = 0;
    while (length < most && left[length] == right[length]) {
        length++;
    }
    return length;
}

/* Puts a fill or a copy if one pays, and gives the number of bytes that it stands for. */
static size_t put_repeat(buffer *out, buffer plain, size_t at) {
    size_t length = run_at(plain, at, UINT16_MAX);
    if (length > 64) {
        put_u8(out, 0xFE);
        put_le16(out, length);
        put_u8(out, plain.data[at]);
        return length;
    }
    size_t from = 0;
    length = 0;
    for (size_t back = 1; back <= rd_min(at, SEARCH_DEPTH); back++) {
        size_t match = common_length(plain.data + at - back, plain.data + at, plain.size - at);
        from = match > length ? at - back : from;
        length = (size_t)rd_max(length, match);
    }
    if (length > 64) {
        put_u8(out, 0xFF);
        put_le16(out, length);
        put_le16(out, from);
    } else if (length > 10 || (length >= 3 && at - from > 0xFFF)) {
        put_u8(out, 0xC0 + length - 3);
        put_le16(out, from);
    } else if (length >= 3) {
        put_be16(out, (length - 3) << 12 | (at - from));
    }
    return length >= 3 ? length : 0;
}

buffer westwood_packed(buffer plain) {
    buffer out = {0};
    size_t open_literals = SIZE_MAX;
    for (size_t at = 0; at < plain.size;) {
        size_t length = put_repeat(&out, plain, at);
        if (length > 0) {
            open_literals = SIZE_MAX;
            at += length;
            continue;
        }
        if (open_literals == SIZE_MAX || out.data[open_literals] == 0xBF) {
            open_literals = out.size;
            put_u8(&out, 0x80);
        }
        out.data[open_literals]++;
        put_u8(&out, plain.data[at++]);
    }
    buffer_free(&plain);
    return followed_by(out, 0x80, 1);
}

/* The short form of a command, or else 80 and a word. */
static void put_command(buffer *out, size_t count, unsigned short_code, unsigned long_code) {
    if (count < 0x80) {
        put_u8(out, short_code + count);
    } else {
        put_u8(out, 0x80);
        put_le16(out, long_code + count);
    }
}

buffer westwood_delta(buffer before, buffer after) {
    enum { COUNT_MAX = 0x3FFF, LEAST_RUN = 4 };
    buffer change = copy_of(after.data, after.size);
    for (size_t i = 0; i < change.size; i++) {
        change.data[i] ^= before.data[i];
    }
    buffer out = {0};
    for (size_t at = 0, count; at < change.size; at += count) {
        count = run_at(change, at, COUNT_MAX);
        if (change.data[at] == 0) {
            put_command(&out, count, 0x80, 0);
        } else if (count >= LEAST_RUN) {
            put_fill(&out, 0, count < 0x80);
            put_command(&out, count, 0, 0xC000);
            put_u8(&out, change.data[at]);
        } else {
            while (at + count < change.size && count < COUNT_MAX &&
                   run_at(change, at + count, LEAST_RUN) < LEAST_RUN) {
                count++;
            }
            put_command(&out, count, 0, 0x8000);
            put_bytes(&out, change.data + at, count);
        }
    }
    buffer_free(&change);
    return joined(out, BYTES("\x80\0\0"));
}
