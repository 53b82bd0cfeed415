#include "encoders/xge/encode.h"

#include "support/art.h"

buffer xge_encode_font(const uint8_t levels[XGE_FONT_LEVELS], size_t header_size,
                       const uint8_t *glyphs, size_t glyph_count) {
    enum { SPARE = 0xEE };
    buffer out = {0};
    for (size_t i = 0; i < XGE_FONT_LEVELS; i += 3) {
        put_bytes(&out, levels + i, 3);
        put_fill(&out, SPARE, header_size > XGE_FONT_LEVELS);
    }
    size_t covered = out.size - header_size;
    put_bytes(&out, glyphs + covered, glyph_count * XGE_GLYPH_SIZE - covered);
    return out;
}

buffer xge_encode_tiles(unsigned count) {
    buffer out = {0};
    for (unsigned number = 0; number < count; number++) {
        uint8_t pixels[XGE_TILE_SIZE];
        art_tile(pixels, XGE_TILE_WIDTH, XGE_TILE_HEIGHT, number);
        put_bytes(&out, pixels, sizeof pixels);
    }
    return out;
}

buffer xge_encode_map(const uint32_t *numbers, size_t count, unsigned entry_size) {
    buffer out = {0};
    for (size_t i = 0; i < count; i++) {
        if (entry_size == 1) {
            put_u8(&out, numbers[i]);
        } else {
            put_le32(&out, numbers[i]);
            put_le32(&out, 0x5EED0000 + i); /* to be ignored */
        }
    }
    return out;
}

buffer xge_encode_pcx(void) {
    enum { PLANES_AT = 65, HEADER_SIZE = 128, PALETTE_MARK = 12 };
    uint8_t levels[768];
    art_palette(levels);
    buffer out = {0};
    put_bytes(&out, RD_LITERAL("\x0A\x05\x01\x08"));
    put_until(&out, 0, PLANES_AT);
    put_u8(&out, 1);
    put_le16(&out, 2);
    put_until(&out, 0, HEADER_SIZE + 2);
    put_u8(&out, PALETTE_MARK);
    for (size_t i = 0; i < sizeof levels; i++) {
        put_u8(&out, 4U * levels[i]);
    }
    return out;
}
