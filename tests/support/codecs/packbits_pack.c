#include "support/codecs/packbits_pack.h"

static bool equals_next(const uint8_t *units, size_t index, size_t unit) {
    return memcmp(units + index * unit, units + (index + 1) * unit, unit) == 0;
}

buffer packbits_pack(packbits kind, buffer plain) {
    buffer out = {0};
    for (size_t at = 0; at < plain.size;) {
        const uint8_t *units = plain.data + at;
        const size_t most = rd_min((plain.size - at) / kind.unit, PACKBITS_RUN_MAX);
        const bool is_repeat = most > 1 && equals_next(units, 0, kind.unit);
        size_t count = 1;
        while (count < most && equals_next(units, count - 1, kind.unit) == is_repeat) {
            count++;
        }
        size_t repeat_control = kind.is_targa ? 127 + count : 257 - count;
        put_u8(&out, is_repeat ? repeat_control : count - 1);
        put_bytes(&out, units, (is_repeat ? 1 : count) * kind.unit);
        at += count * kind.unit;
    }
    buffer_free(&plain);
    return out;
}
