#include "support/corpus.h"

#include "encoders/xge/encode.h"
#include "support/art.h"
#include "support/variants.h"

enum { FONT_BASE = 16, MAP_WIDTH = 18, MAP_HEIGHT = 14, TILE_COUNT = 2 * ART_TILE_KINDS };

/* A font of little creatures, in six bright and six dark colours from this index on. */
static buffer font(size_t glyph_count, size_t header_size, unsigned base, unsigned scale) {
    uint8_t palette[768];
    uint8_t levels[XGE_FONT_LEVELS];
    art_palette(palette);
    for (unsigned i = 0; i < XGE_FONT_LEVELS; i++) {
        unsigned color = (i / 3 % 6 * 2 + 1) * 16 + (i / 3 < 6 ? 15 : 8);
        levels[i] = (uint8_t)(palette[3 * color + i % 3] * scale);
    }
    uint8_t glyphs[256][XGE_GLYPH_SIZE];
    for (unsigned number = 0; number < glyph_count; number++) {
        uint8_t *pixels = glyphs[number];
        art_sprite(pixels, 8, 8, number, 0);
        for (unsigned i = 0; i < XGE_GLYPH_SIZE; i++) {
            unsigned color = number % 6 + (i < XGE_GLYPH_SIZE / 2 ? 0 : 6);
            pixels[i] = (uint8_t)(pixels[i] != 0 ? rd_min(base + color, UINT8_MAX) : 0);
        }
    }
    return xge_encode_font(levels, header_size, (const uint8_t *)glyphs, glyph_count);
}

static buffer level(unsigned entry_size) {
    uint32_t numbers[MAP_WIDTH * MAP_HEIGHT];
    for (unsigned i = 0; i < RD_COUNT(numbers); i++) {
        numbers[i] = art_level(i % MAP_WIDTH, i / MAP_WIDTH, MAP_HEIGHT);
    }
    return xge_encode_map(numbers, RD_COUNT(numbers), entry_size);
}

/* The signature, and no code. */
static buffer driver(void) {
    buffer out = {0};
    put_text(&out, "XVD0");
    return followed_by(out, 0, 60);
}

static void add_font_seeds(corpus *out) {
    const char *format = "xge-cbf";
    add_seed(out, format, "seeds/BARE.CBF", NULL, font(128, 0, 240, 1));
    add_seed(out, format, "seeds/QUADS.CBF", "font_base=20", font(256, 48, 20, 4));
    add_seed(out, format, "seeds/STATIC.CBF", NULL, font(128, 36, 246, 1));
    add_seed(out, format, "seeds/PADDED.CBF", NULL, followed_by(font(128, 36, 10, 1), 0x1A, 92));
    add_seed(out, format, "seeds/CUT.CBF", NULL, cut_to(font(128, 36, 10, 1), 100));
}

static void add_tile_seeds(corpus *out) {
    const char *format = "xge-tbf";
    add_seed(out, format, "seeds/JOINED.TBF", NULL, followed_by(xge_encode_tiles(2), 0x1A, 1));
    add_seed(out, format, "seeds/HALF.TBF", NULL, cut_by(xge_encode_tiles(2), 400));
    add_seed(out, format, "seeds/STUB.TBF", NULL, cut_by(xge_encode_tiles(1), 1));
    add_seed(out, format, "short-pcx/A.TBF", NULL, xge_encode_tiles(1));
    add_seed(out, NULL, "short-pcx/A.PCX", NULL, cut_to(xge_encode_pcx(), 200));
    add_seed(out, format, "padded-pcx/A.TBF", NULL, xge_encode_tiles(1));
    add_seed(out, NULL, "padded-pcx/A.PCX", NULL, followed_by(xge_encode_pcx(), 0x1A, 125));
    add_seed(out, format, "no-pcx/A.TBF", NULL, xge_encode_tiles(1));
    add_seed(out, NULL, "no-pcx/A.PCX", NULL, with_byte(xge_encode_pcx(), 0, 0));
    add_seed(out, format, "no-palette/A.TBF", NULL, xge_encode_tiles(1));
    add_seed(out, NULL, "no-palette/A.PCX", NULL, cut_by(xge_encode_pcx(), 1));
}

static void add_map_seeds(corpus *out) {
    const char *format = "xge-tmf";
    add_seed(out, format, "seeds/JOINED.TMF", NULL, level(1));
    add_seed(out, format, "seeds/STUB.TMF", "entry_size=8", level(8));
    add_seed(out, format, "seeds/ALONE.TMF", "width=9 entry_size=1", level(1));
    add_seed(out, format, "seeds/PADDED.TMF", NULL, followed_by(level(8), 0x1A, 32));
    add_seed(out, format, "seeds/UNEVEN.TMF", "width=5", level(8));
    add_seed(out, format, "seeds/NARROW.TMF", "entry_size=8", level(1));
    add_seed(out, format, "seeds/EMPTY.TMF", NULL, cut_to(level(1), 0));
    add_seed(out, format, "seeds/HALF.TMF", "width=1", followed_by(level(1), 0, 16384));
}

CORPUS(xge) {
    add_file(out, "xge-cbf", "CRITTERS.CBF", font(128, 36, FONT_BASE, 1));
    add_file(out, "xge-tbf", "HILLS.TBF", xge_encode_tiles(TILE_COUNT));
    add_file(out, "xge-tmf", "HILLS.TMF", level(8));
    add_file(out, NULL, "HILLS.PCX", xge_encode_pcx());
    add_file(out, "xge-xvd", "BLANK.XVD", driver());
    add_font_seeds(out);
    add_tile_seeds(out);
    add_map_seeds(out);
    add_seed(out, "xge-xvd", "seeds/OTHER.XVD", NULL, with_byte(driver(), 3, '1'));
}
