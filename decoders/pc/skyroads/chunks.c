#include "skyroads/chunks.h"

#include "shared/palette.h"

bool skyroads_expect_tag(rd_reader *in, const char *tag) {
    return rd_need(in, SKYROADS_TAG_SIZE) &&
           (rd_accept(in, tag, SKYROADS_TAG_SIZE) ||
            rd_fail(in, RD_CORRUPT, "the tag %s should come here", tag));
}

bool skyroads_colors_follow(const rd_reader *in) {
    rd_reader ahead = *in;
    return rd_accept(&ahead, RD_LITERAL("CMAP"));
}

bool skyroads_read_colors(rd_reader *in, skyroads_colors *colors) {
    uint8_t entries[UINT8_MAX * SKYROADS_COLOR_SIZE];
    do {
        skyroads_expect_tag(in, "CMAP");
        colors->count = rd_u8(in);
        rd_bytes(in, entries, colors->count * SKYROADS_COLOR_SIZE);
    } while (skyroads_colors_follow(in));
    palette_from_vga(&colors->palette, entries, colors->count);
    return rd_ok(in);
}

bool skyroads_read_area(rd_reader *in, skyroads_area *area) {
    rd_reader start = *in;
    skyroads_expect_tag(in, "PICT");
    uint16_t position = rd_u16le(in);
    area->x = position % SKYROADS_SCREEN_WIDTH;
    area->y = position / SKYROADS_SCREEN_WIDTH;
    area->height = rd_u16le(in);
    area->width = rd_u16le(in);
    if (area->height == 0 || area->width == 0 || area->width > SKYROADS_SCREEN_WIDTH) {
        return rd_fail(&start, RD_CORRUPT, "a picture cannot be %u by %u pixels", area->width,
                       area->height);
    }
    return rd_ok(in);
}
