#include "encoders/jazz/rle.h"

#include "support/layouts.h"

enum { RUN_MIN = 3 };

static size_t token_run(const uint8_t *bytes, size_t size) {
    return run_length(bytes, rd_min(size, JAZZ_LENGTH_MAX));
}

static size_t literal_length(const uint8_t *bytes, size_t size) {
    size_t length = 1;
    while (length < rd_min(size, JAZZ_LENGTH_MAX) &&
           token_run(bytes + length, size - length) < RUN_MIN) {
        length++;
    }
    return length;
}

void jazz_put_tokens(buffer *out, const void *data, size_t size) {
    const uint8_t *bytes = data;
    size_t last = size - 1;
    for (size_t at = 0, length = 0; at < last; at += length) {
        length = token_run(bytes + at, last - at);
        if (length >= RUN_MIN) {
            put_u8(out, JAZZ_RUN_FLAG | length);
            put_u8(out, bytes[at]);
        } else {
            length = literal_length(bytes + at, last - at);
            put_u8(out, length);
            put_bytes(out, bytes + at, length);
        }
    }
    put_u8(out, 0);
    put_u8(out, bytes[last]);
}

void jazz_put_block(buffer *out, const void *bytes, size_t size) {
    buffer tokens = {0};
    jazz_put_tokens(&tokens, bytes, size);
    put_le16(out, tokens.size);
    put_and_free(out, tokens);
}

void jazz_put_flat_block(buffer *out, uint8_t value, size_t size) {
    buffer bytes = {0};
    put_fill(&bytes, value, size);
    jazz_put_block(out, bytes.data, size);
    buffer_free(&bytes);
}

jazz_progress jazz_unpack_plainly(rd_span tokens, uint8_t *out, size_t room) {
    size_t used = 0;
    size_t produced = 0;
    while (used < tokens.size) {
        uint8_t code = tokens.data[used];
        bool is_run = code >= JAZZ_RUN_FLAG;
        size_t length = code == 0 ? 1 : code & JAZZ_LENGTH_MAX;
        size_t size = is_run ? 2 : 1 + length;
        if (size > tokens.size - used) {
            break;
        }
        if (length > room - produced) {
            return (jazz_progress){used, produced, JAZZ_FULL};
        }
        for (size_t i = 0; i < length; i++) {
            out[produced++] = tokens.data[is_run ? used + 1 : used + 1 + i];
        }
        used += size;
        if (code == 0) {
            return (jazz_progress){used, produced, JAZZ_ENDED};
        }
    }
    return (jazz_progress){used, produced, JAZZ_STARVED};
}
