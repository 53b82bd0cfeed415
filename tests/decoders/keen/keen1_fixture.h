/* The graphics files of Keen 1 to 3, made from our art. */
#ifndef TESTS_DECODERS_KEEN_KEEN1_FIXTURE_H
#define TESTS_DECODERS_KEEN_KEEN1_FIXTURE_H

#include "support/art.h"
#include "support/codecs/lzw_pack.h"
#include "support/kit.h"
#include "support/layouts.h"

enum { CLEAR = 16, TILES = ART_TILE_KINDS, GLYPHS = 2, SPRITES = 2, WIDE = 24, HIGH = 20 };
enum { TILES_PIXEL = 64 * GLYPHS, PICTURE_PIXEL = TILES_PIXEL + 256 * TILES, AREA = WIDE * HIGH };
enum { PICTURE_TABLE_AT = 48, SPRITE_TABLE_AT = PICTURE_TABLE_AT + 2 * 16 };

/* Our art in 16 colours. What was 255 becomes clear. */
static inline buffer in_ega(buffer art) {
    for (size_t i = 0; i < art.size; i++) {
        art.data[i] = art.data[i] == UINT8_MAX ? CLEAR : art.data[i] % 16;
    }
    return art;
}

static inline buffer latch_pixels(void) {
    buffer sheets = joined(art_tiles_bytes(8, 8, GLYPHS), art_tiles_bytes(16, 16, TILES));
    return in_ega(joined(sheets, art_scene_bytes(WIDE, HIGH, 0)));
}

static inline buffer sprite_pixels(void) {
    return in_ega(joined(art_sprite_bytes(WIDE, HIGH, 0, UINT8_MAX),
                         art_sprite_bytes(WIDE, HIGH, 1, UINT8_MAX)));
}

/* A plane for each of the lowest bits, so that a fifth is the mask. */
static inline buffer planes_of(buffer pixels, unsigned count) {
    buffer out = {0};
    put_bit_planes(&out, pixels.data, pixels.size, count);
    buffer_free(&pixels);
    return out;
}

static inline buffer stored(buffer planes, bool is_packed) {
    static const lzw_style style = {.order = MSB_FIRST,
                                    .literal_width = 8,
                                    .most_width = 12,
                                    .early = 1,
                                    .controls = LZW_TWO_RESERVED};
    if (!is_packed) {
        return planes;
    }
    buffer out = {0};
    put_le32(&out, planes.size);
    put_le16(&out, style.most_width);
    put_and_free(&out, lzw_pack((rd_span){planes.data, planes.size}, &style, 0));
    buffer_free(&planes);
    return out;
}

static inline buffer latch_file(bool is_packed) {
    return stored(planes_of(latch_pixels(), 4), is_packed);
}

static inline void put_group(buffer *out, unsigned count, unsigned first_pixel) {
    put_le16(out, count);
    put_le32(out, first_pixel / 8);
}

static inline void put_sprite_entry(buffer *out, unsigned offset, const char *name) {
    const int words[] = {WIDE / 8, HIGH,  (int)offset % 16, (int)offset / 16,
                         -1,       0x280, 0x1700,           0x1300};
    for (size_t i = 0; i < RD_COUNT(words); i++) {
        put_le16(out, (uint16_t)words[i]);
    }
    put_text_field(out, name, 128 - 16, 0);
}

/* The second picture is empty. */
static inline buffer head_file(unsigned flags) {
    buffer out = {0};
    put_le32(&out, (PICTURE_PIXEL + AREA) / 8);
    put_le32(&out, SPRITES * AREA / 8);
    put_le32(&out, PICTURE_TABLE_AT);
    put_le32(&out, SPRITE_TABLE_AT);
    put_group(&out, GLYPHS, 0);
    put_group(&out, 0, 0);
    put_group(&out, TILES, TILES_PIXEL);
    put_group(&out, 2, PICTURE_PIXEL);
    put_group(&out, SPRITES, 0);
    put_le16(&out, flags);
    put_le16(&out, WIDE / 8);
    put_le16(&out, HIGH);
    put_le32(&out, 0);
    put_text(&out, "HILLSIDE");
    put_until(&out, 0, SPRITE_TABLE_AT);
    put_sprite_entry(&out, 0, "STAND");
    put_sprite_entry(&out, AREA / 8, "WALK");
    return out;
}

#endif
