#include "lzss_pack.h"

#include <stdlib.h>

#include "matches.h"

static void put_copy(buffer *out, const lzss_style *style, size_t position, lz_token copy) {
    size_t place = style->counts_back ? copy.distance - 1 : style->start + position - copy.distance;
    size_t length = copy.length - style->least_length;
    place %= (size_t)1 << style->place_bits;
    if (style->word == LZSS_SPLIT) {
        put_u8(out, place);
        put_u8(out, place >> 8 << (16 - style->place_bits) | length);
    } else if (style->word == LZSS_PLACE_ABOVE) {
        put_le16(out, place << (16 - style->place_bits) | length);
    } else if (style->word == LZSS_BIG_ENDIAN) {
        put_be16(out, length << style->place_bits | place);
    } else {
        put_le16(out, length << style->place_bits | place);
    }
}

buffer lzss_pack(rd_span plain, const lzss_style *style) {
    match_rules rules = {.shortest = style->least_length,
                         .longest = style->least_length + (0xFFFFU >> style->place_bits),
                         .reach = (size_t)1 << style->place_bits,
                         .history = style->history};
    lz_token *tokens = find_matches(plain, rules);
    buffer out = {0};
    size_t flags_at = 0;
    for (size_t i = 0, position = 0; tokens[i].length > 0; position += tokens[i++].length) {
        if (i % 8 == 0) {
            flags_at = out.size;
            put_u8(&out, 0);
        }
        bool is_copy = tokens[i].distance > 0;
        if (is_copy == style->flags_copies) {
            out.data[flags_at] |=
                (uint8_t)(style->flag_order == LSB_FIRST ? 1 << i % 8 : 0x80 >> i % 8);
        }
        if (is_copy) {
            put_copy(&out, style, position, tokens[i]);
        } else {
            put_u8(&out, tokens[i].byte);
        }
    }
    free(tokens);
    return out;
}
