#include "bit_writer.h"

void put_number(bit_writer *bits, bit_order order, uint32_t value, unsigned width) {
    if (order == MSB_FIRST) {
        put_bits(bits, value, width);
        return;
    }
    for (; width > 0; width--, value >>= 1) {
        put_bits(bits, 0, 1);
        bits->out->data[bits->open_byte] |= (uint8_t)((value & 1) << (7 - bits->room));
    }
}
