#include "bit_stream.h"

enum { ALWAYS_FAILED = 64 /* more than a buffer's count can be */ };

/* Moves on to the next window. False at the end of the last part, or after a fault. */
static bool borrow_window(bit_stream *bits) {
    rd_consume(bits->in, (size_t)(bits->next - bits->start));
    while (bits->in < bits->last && rd_left(bits->in) == 0) {
        bits->in++;
    }
    rd_span window = rd_window(bits->in, 1);
    bits->start = bits->next = window.data;
    bits->end = window.data + window.size;
    return window.size > 0;
}

static void add_padding(bit_stream *bits) {
    bits->padding += 8;
    bits->least = bits->padding > bits->slack ? bits->padding - bits->slack : 0;
    if (!rd_ok(bits->in)) {
        bits->least = ALWAYS_FAILED;
    }
}

bit_stream bits_refilled(bit_stream bits, bit_order order) {
    for (; bits.count < BITS_REFILLED; bits.count += 8) {
        if (bits.next < bits.end || borrow_window(&bits)) {
            uint64_t byte = *bits.next++;
            bits.buffer |= byte << (order == LSB_FIRST ? bits.count : 56 - bits.count);
        } else {
            add_padding(&bits);
        }
    }
    return bits;
}

static void give_back(bit_stream *bits, uint64_t bytes) {
    for (; bits->in > bits->first && bytes > rd_tell(bits->in); bits->in--) {
        bytes -= rd_tell(bits->in);
        bits->in->position = bits->in->start;
    }
    bits->in->position -= rd_min(bytes, rd_tell(bits->in));
}

bit_stream bits_closed(bit_stream bits) {
    if (rd_consume(bits.in, (size_t)(bits.next - bits.start))) {
        if (!bits_ok(&bits)) {
            rd_fail_short(bits.in, 1);
        } else if (bits.count > bits.padding) {
            give_back(&bits, (bits.count - bits.padding) / 8);
        }
    }
    bits.start = bits.end = bits.next;
    bits.buffer = 0;
    bits.count = bits.padding = 0;
    bits.least = rd_ok(bits.in) ? 0 : ALWAYS_FAILED;
    return bits;
}
