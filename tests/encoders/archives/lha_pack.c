#include "lha_pack.h"

#include <stdlib.h>

#include "shared/codecs/crc.h"
#include "static_huffman_pack.h"
#include "support/codecs/lzhuf_pack.h"
#include "support/codecs/lzss_pack.h"
#include "support/codecs/matches.h"
#include "support/variants.h"

enum { BLOCK_TOKENS = 12000 /* about what LHA's buffer holds */, PACKED_SIZE_AT = 7 };

static buffer pack_lzs(rd_span plain) {
    lz_token *tokens =
        find_matches(plain, (match_rules){.shortest = 2, .longest = 17, .reach = 2048});
    buffer out = {0};
    bit_writer bits = {.out = &out};
    uint32_t place = 2048 - 17;
    for (const lz_token *token = tokens; token->length > 0; place += token++->length) {
        if (token->distance == 0) {
            put_bits(&bits, 0x100U | token->byte, 9);
        } else {
            put_bits(&bits, (place - token->distance) % 2048 << 4 | (token->length - 2), 16);
        }
    }
    free(tokens);
    return out;
}

static buffer pack(const char *method, rd_span plain) {
    static const lzss_style lz5 = {
        .word = LZSS_SPLIT, .place_bits = 12, .least_length = 3, .start = 4078};
    if (strcmp(method, "lh1") == 0) {
        return lzhuf_pack(plain, LZHUF_SYMBOLS);
    }
    if (strcmp(method, "lh4") >= 0 && strcmp(method, "lh7") <= 0) {
        return static_huffman_pack(
            plain, method[2] <= '5' ? STATIC_HUFFMAN_NEAR : STATIC_HUFFMAN_FAR, BLOCK_TOKENS);
    }
    if (strcmp(method, "lz5") == 0) {
        return lzss_pack(plain, &lz5);
    }
    return strcmp(method, "lzs") == 0 ? pack_lzs(plain) : copy_of(plain.data, plain.size);
}

static void put_extension_size(buffer *out, const lha_style *style, size_t size) {
    size_t width = style->level == 3 ? 4 : 2;
    put_le16(out, size > 0 ? size + width : 0);
    put_fill(out, 0, width - 2);
}

static void put_extensions(buffer *out, const lha_style *style) {
    for (size_t i = 0; i < RD_COUNT(style->extensions) && style->extensions[i].size > 0; i++) {
        put_extension_size(out, style, style->extensions[i].size);
        put_bytes(out, style->extensions[i].data, style->extensions[i].size);
    }
    put_extension_size(out, style, 0);
}

static void finish_short_header(buffer *out, const char *name, uint16_t crc,
                                const lha_style *style) {
    put_u8(out, strlen(name));
    put_text(out, name);
    put_le16(out, crc);
    size_t size = out->size + (style->level == 0 ? style->extensions[0].size : 3);
    if (style->level == 0) {
        put_bytes(out, style->extensions[0].data, style->extensions[0].size);
    } else {
        put_u8(out, (uint8_t)style->system);
        put_extensions(out, style);
    }
    set_le32(out, PACKED_SIZE_AT, rd_le32(out->data + PACKED_SIZE_AT) + out->size - size);
    out->data[0] = (uint8_t)(size - 2);
    for (size_t i = 2; i < size; i++) {
        out->data[1] = (uint8_t)(out->data[1] + out->data[i]);
    }
}

static void finish_long_header(buffer *out, const char *name, uint16_t crc,
                               const lha_style *style) {
    put_le16(out, crc);
    put_u8(out, (uint8_t)style->system);
    size_t size_at = out->size;
    put_fill(out, 0, style->level == 3 ? 4 : 0);
    put_extension_size(out, style, 3);
    size_t crc_at = out->size + 1;
    put_fill(out, 0, 3);
    put_extension_size(out, style, 1 + strlen(name));
    put_u8(out, 1);
    put_text(out, name);
    put_extensions(out, style);
    if (style->level == 3) {
        set_le16(out, 0, 4);
        set_le32(out, size_at, out->size);
    } else {
        set_le16(out, 0, out->size - (style->system == 'K' ? 2 : 0));
    }
    set_le16(out, crc_at, crc16_add(0, out->data, out->size));
}

buffer lha_pack_entry(const char *name, rd_span plain, lha_style style) {
    buffer packed = style.packed.size > 0 ? copy_of(style.packed.data, style.packed.size)
                                          : pack(style.method, plain);
    buffer out = BYTES("\0\0-");
    put_text(&out, style.method);
    put_u8(&out, '-');
    put_le32(&out, packed.size);
    put_le32(&out, plain.size);
    put_le32(&out, 0x1C210000); /* the first day of 1994 */
    put_u8(&out, 0x20);
    put_u8(&out, style.level);
    uint16_t crc = crc16_add(0, plain.data, plain.size);
    if (style.level < 2) {
        finish_short_header(&out, name, crc, &style);
    } else {
        finish_long_header(&out, name, crc, &style);
    }
    return joined(out, packed);
}
