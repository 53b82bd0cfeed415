#include "lzss.h"

enum { LAST_FLAG = 1 /* what is left of a group's flags once all are used */ };

/* The next eight flags, lowest first and set for a copy, below a set bit that marks their end. */
CODEC_INLINE unsigned read_flags(bit_stream *bits, const lzss_style *style) {
    unsigned flags = bits_get(bits, LSB_FIRST, 8);
    if (style->flag_order == MSB_FIRST) {
        flags = bits_mirrored(flags);
    }
    return (style->flags_copies ? flags : flags ^ 0xFF) | LAST_FLAG << 8;
}

/* All literals up to the next copy go in one store, so that no branch depends on a single flag.
 * False if the output is full, or the input at its end. */
CODEC_INLINE bool copy_literals(bit_stream *bits, lz_cursor *out, unsigned count) {
    bits_refill(bits, LSB_FIRST);
    if (__builtin_expect(bits->count >= 8 * count + bits->least && out->limit - out->at > 8, 1)) {
        uint64_t bytes = bits->buffer;
        __builtin_memcpy(out->at, &bytes, sizeof bytes);
        out->at += count;
        bits_drop(bits, LSB_FIRST, 8 * count);
        return true;
    }
    for (; count > 0 && lz_wants_more(out); count--) {
        uint8_t byte = (uint8_t)bits_get(bits, LSB_FIRST, 8);
        if (!bits_ok(bits)) {
            return false;
        }
        *out->at++ = byte;
    }
    return bits_ok(bits) && lz_wants_more(out);
}

/* The next word, rearranged to have the place in its low bits. */
CODEC_INLINE unsigned read_word(bit_stream *bits, const lzss_style *style) {
    unsigned word = bits_get(bits, LSB_FIRST, 16);
    if (style->word == LZSS_SPLIT) {
        unsigned high = word >> 8;
        unsigned rotated = high >> (16 - style->place_bits) | high << (style->place_bits - 8);
        return (word & 0xFF) | (rotated & 0xFF) << 8;
    }
    if (style->word == LZSS_PLACE_ABOVE) {
        return (uint16_t)(word >> (16 - style->place_bits) | word << style->place_bits);
    }
    return style->word == LZSS_BIG_ENDIAN ? __builtin_bswap16((uint16_t)word) : word;
}

CODEC_INLINE bool copy_match(bit_stream *bits, lz_cursor *out, const lzss_style *style) {
    unsigned word = read_word(bits, style);
    unsigned back = style->counts_back ? word : style->start + (unsigned)lz_tell(out) - word - 1;
    unsigned distance = (back & ((1U << style->place_bits) - 1)) + 1;
    unsigned length = (word >> style->place_bits) + style->least_length;
    return bits_ok(bits) && lz_match(out, distance, length);
}

void lzss_unpack(rd_reader *in, lz_window *window, const lzss_style *style) {
    const lzss_style own = *style; /* which no output byte can alias */
    window->history = own.history;
    bit_stream bits = bits_open(in);
    lz_cursor out = lz_begin(window);
    unsigned flags = LAST_FLAG;
    while (lz_wants_more(&out)) {
        if (flags == LAST_FLAG) {
            flags = read_flags(&bits, &own);
        }
        unsigned literals = (unsigned)__builtin_ctz(flags);
        flags >>= literals;
        if (!copy_literals(&bits, &out, literals)) {
            break;
        }
        if (flags != LAST_FLAG) {
            flags >>= 1;
            if (!copy_match(&bits, &out, &own)) {
                break;
            }
        }
    }
    lz_end(&out);
    bits_close(&bits);
}
