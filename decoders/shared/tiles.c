#include "shared/tiles.h"

#include "shared/palette.h"

const char *tiles_name(tiles_layout layout) {
    static const char names[TILES_LAYOUT_COUNT][sizeof "megadrive"] = {
        "1bpp",      "nes", "gb",        "snes-3bpp", "snes",
        "snes-8bpp", "sms", "megadrive", "gba",       "gba-8bpp"};
    return names[layout];
}

void tiles_greys(rd_palette *palette, tiles_layout layout) {
    unsigned top = (1U << tiles_bits(layout)) - 1;
    *palette = (rd_palette){.count = top + 1};
    for (unsigned index = 0; index <= top; index++) {
        palette->colors[index] = color_from_grey(layout == TILES_GB ? top - index : index, top);
    }
}

static void write_band(rd_reader *in, tiles_layout layout, size_t columns) {
    uint8_t padded[TILES_SHEET_COLUMNS * TILES_PIXELS];
    uint8_t pixels[TILES_SHEET_COLUMNS * TILES_PIXELS];
    size_t size = columns * tiles_size(layout);
    const uint8_t *tiles = padded;
    if (size <= rd_left(in)) {
        tiles = rd_borrow(in, size);
    } else {
        memset(padded, 0, size);
        rd_bytes(in, padded, (size_t)rd_left(in));
    }
    if (rd_ok(in)) {
        tiles_draw(pixels, columns * TILES_SIDE, tiles, columns, layout, in->job->cpu);
        rd_write(in->job, pixels, columns * TILES_PIXELS);
    }
}

void tiles_save(rd_reader in, tiles_layout layout, const char *name) {
    uint64_t count = rd_groups(rd_left(&in), tiles_size(layout));
    uint32_t columns = (uint32_t)rd_min(count, TILES_SHEET_COLUMNS);
    rd_palette greys;
    tiles_greys(&greys, layout);
    rd_picture sheet = {.width = TILES_SIDE * columns,
                        .height = TILES_SIDE * (uint32_t)rd_groups(count, TILES_SHEET_COLUMNS),
                        .palette = &greys};
    rd_begin_picture(in.job, sheet, "%s", name);
    while (rd_more(&in)) {
        write_band(&in, layout, columns);
    }
    rd_end_if_ok(&in);
}
