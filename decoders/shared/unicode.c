#include "shared/unicode.h"

enum { HIGH_HALVES = 0xD800, LOW_HALVES = 0xDC00, HALVES = 0x400 /* of each kind */ };
enum { REPLACEMENT = 0xFFFD };

uint32_t utf16_point(uint16_t unit, uint16_t next) {
    uint32_t high = (uint32_t)unit - HIGH_HALVES;
    uint32_t low = (uint32_t)next - LOW_HALVES;
    if (high < HALVES && low < HALVES) {
        return UTF16_POINT_MAX + 1 + high * HALVES + low;
    }
    return high < 2 * HALVES ? REPLACEMENT : unit;
}

size_t utf8_encode(uint32_t point, uint8_t bytes[UTF8_SIZE_MAX]) {
    static const uint8_t leads[UTF8_SIZE_MAX] = {0x00, 0xC0, 0xE0, 0xF0};
    size_t more = (size_t)(point >= 0x80) + (point >= 0x800) + (point > UTF16_POINT_MAX);
    for (size_t i = more; i > 0; i--, point >>= 6) {
        bytes[i] = 0x80 | (point & 0x3F);
    }
    bytes[0] = (uint8_t)(leads[more] | point);
    return 1 + more;
}
