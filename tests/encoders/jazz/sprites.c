#include "encoders/jazz/sprites.h"

#include "encoders/jazz/scenes.h"
#include "support/layouts.h"

enum { GROUP = 4, NONE = 0xFFFF, SPRITE_KEY = 254, BONUS_KEY = 0 };

static unsigned group_count(const drawing *art) {
    return art->width / GROUP * art->height;
}

static void put_planar(buffer *out, const drawing *art) {
    put_byte_planes(out, art->pixels, GROUP * group_count(art));
}

static unsigned mask_of(const drawing *art, unsigned group, uint8_t key) {
    unsigned mask = 0;
    for (unsigned plane = 0; plane < GROUP; plane++) {
        mask |= (unsigned)(art->pixels[group * GROUP + plane] != key) << plane;
    }
    return mask;
}

static unsigned shown_groups(const drawing *art, uint8_t key) {
    unsigned count = 0;
    for (unsigned group = 0; group < group_count(art); group++) {
        count += mask_of(art, group, key) != 0;
    }
    return count;
}

static void put_masked(buffer *out, const drawing *art, uint8_t key, unsigned spare_rows) {
    for (unsigned group = 0; group < group_count(art); group++) {
        put_u8(out, mask_of(art, group, key));
    }
    put_fill(out, 0, art->width / GROUP * spare_rows);
    for (unsigned plane = 0; plane < GROUP; plane++) {
        for (unsigned group = 0; group < group_count(art); group++) {
            if (mask_of(art, group, key) != 0) {
                put_u8(out, art->pixels[group * GROUP + plane]);
            }
        }
    }
}

static void put_sprite(buffer *out, const drawing *art) {
    if (art->height == 0) {
        put_le16(out, NONE);
        return;
    }
    unsigned rows = art->height + art->is_masked;
    put_le16(out, art->width / GROUP);
    put_le16(out, art->height);
    put_le16(out, art->width / GROUP * rows);
    if (art->is_masked) {
        put_le16(out, 2 * rows);
        put_le16(out, shown_groups(art, SPRITE_KEY));
        put_fill(out, 0, 2 * rows);
        put_masked(out, art, SPRITE_KEY, 1);
    } else {
        put_le16(out, 0);
        put_le16(out, NONE);
        put_planar(out, art);
    }
}

buffer jazz_encode_sprites(const drawing *slots, unsigned count, bool has_offsets) {
    buffer file = {0};
    put_le16(&file, count);
    for (unsigned i = 0; has_offsets && i < 2 * count; i++) {
        put_u8(&file, i < count ? slots[i].x_offset : slots[i - count].y_offset);
    }
    for (unsigned i = 0; i < count; i++) {
        put_sprite(&file, &slots[i]);
    }
    return file;
}

static void put_bonus_sprite(buffer *out, const drawing *art) {
    unsigned columns = art->is_masked ? art->width / GROUP : art->width;
    put_le16(out, columns);
    put_le16(out, art->height);
    put_le16(out, art->is_masked ? shown_groups(art, BONUS_KEY) : NONE);
    put_le16(out, columns * art->height);
    if (art->is_masked) {
        put_masked(out, art, BONUS_KEY, 0);
    } else {
        put_bytes(out, art->pixels, art->width * art->height);
    }
}

static void put_glyph(buffer *out, const drawing *art, unsigned stated_width) {
    put_le16(out, stated_width);
    put_le16(out, art->height);
    put_le16(out, group_count(art));
    put_le16(out, 0);
    put_planar(out, art);
}

/* A glyph states its width in pixels, which need not fill its last group. */
buffer jazz_encode_bonus_sprites(const drawing *slots, unsigned total, unsigned sprite_count) {
    buffer file = {0};
    put_le16(&file, total);
    put_le16(&file, sprite_count);
    for (unsigned i = 0; i < total; i++) {
        if (i < sprite_count) {
            put_bonus_sprite(&file, &slots[i]);
        } else {
            put_glyph(&file, &slots[i], slots[i].width - i % GROUP);
        }
    }
    return file;
}

buffer jazz_encode_planar_font(const drawing *slots, unsigned count) {
    buffer file = {0};
    put_le16(&file, count);
    for (unsigned i = 0; i < count; i++) {
        put_glyph(&file, &slots[i], slots[i].width / GROUP);
    }
    return file;
}

buffer jazz_encode_packed_font(const drawing *slots, unsigned count) {
    buffer file = {0};
    put_text(&file, "Digital Dimensions\x1A\4\n");
    for (const drawing *art = slots; art < slots + count; art++) {
        put_le16(&file, art->height > 0 ? 4 + art->width * art->height : 0);
        if (art->height > 0) {
            put_and_free(&file, jazz_encode_still(art->pixels, art->width, art->height));
        }
    }
    return file;
}
