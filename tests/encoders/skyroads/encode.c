#include "encoders/skyroads/encode.h"

#include "support/art.h"

/* The widths that the game's own files mostly have. */
static const lzs_widths picture_widths = {6, 9, 11};
static const lzs_widths road_widths = {5, 8, 10};
static const lzs_widths table_widths = {4, 10, 13};

void skyroads_put_colors(buffer *out, unsigned count) {
    uint8_t levels[768];
    art_palette(levels);
    put_text(out, "CMAP");
    put_u8(out, count);
    put_bytes(out, levels, 3 * count);
    put_fill(out, 7, 2 * count);
}

void skyroads_put_picture(buffer *out, skyroads_area area, const uint8_t *pixels) {
    put_text(out, "PICT");
    put_le16(out, area.y * SKYROADS_SCREEN_WIDTH + area.x);
    put_le16(out, area.height);
    put_le16(out, area.width);
    skyroads_put_lzs(out, pixels, (size_t)area.width * area.height, picture_widths);
}

void skyroads_put_anim_header(buffer *out, unsigned frame_count) {
    put_text(out, "ANIM");
    put_le16(out, frame_count);
    skyroads_put_colors(out, UINT8_MAX);
}

/* Each group of 15 has every hue of the art, a little darker than the group before. */
static void put_road_colors(buffer *out) {
    uint8_t levels[768];
    art_palette(levels);
    put_fill(out, 0, 3);
    for (unsigned i = 0; i < ROAD_COLORS - 1; i++) {
        unsigned shade = i < 60 ? 14 - i / 15 * 3 : 15 - i % 2 * 9;
        unsigned hue = i < 60 ? i % 15 + 1 : 0;
        put_bytes(out, levels + 3 * (16 * hue + shade), 3);
    }
}

buffer skyroads_encode_roads(const rd_span *roads, size_t count) {
    buffer out = {0};
    put_fill(&out, 0, 4 * count);
    for (size_t i = 0; i < count; i++) {
        set_le16(&out, 4 * i, out.size);
        set_le16(&out, 4 * i + 2, roads[i].size);
        put_le16(&out, 8 + i);
        put_le16(&out, 150 + i);
        put_le16(&out, 60 + i);
        put_road_colors(&out);
        skyroads_put_lzs(&out, roads[i].data, roads[i].size, road_widths);
    }
    return out;
}

buffer skyroads_encode_muzax(const rd_span *songs, size_t count) {
    buffer out = {0};
    put_fill(&out, 0, 6 * count);
    for (size_t i = 0; i < count; i++) {
        if (songs[i].data != NULL) {
            set_le16(&out, 6 * i, out.size);
            set_le16(&out, 6 * i + 2, 7 + i);
            set_le16(&out, 6 * i + 4, songs[i].size);
            skyroads_put_lzs(&out, songs[i].data, songs[i].size, table_widths);
        }
    }
    return out;
}

buffer skyroads_encode_trekdat(const rd_span *blocks, size_t count) {
    buffer out = {0};
    for (size_t i = 0; i < count; i++) {
        put_le16(&out, blocks[i].size + 1000);
        put_le16(&out, blocks[i].size);
        skyroads_put_lzs(&out, blocks[i].data, blocks[i].size, table_widths);
    }
    return out;
}

buffer skyroads_encode_effects(const rd_span effects[SKYROADS_EFFECTS]) {
    buffer out = {0};
    put_le16(&out, 2 * (SKYROADS_EFFECTS + 1));
    put_fill(&out, 0, 2 * SKYROADS_EFFECTS);
    for (size_t i = 0; i < SKYROADS_EFFECTS; i++) {
        put_bytes(&out, effects[i].data, effects[i].size);
        set_le16(&out, 2 * (i + 1), out.size);
    }
    return out;
}
