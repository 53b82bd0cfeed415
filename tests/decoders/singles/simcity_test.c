#include "sixteen.h"
#include "support/codecs/lzss_pack.h"
#include "support/kit.h"
#include "support/layouts.h"

enum { WIDTH = 640, HEIGHT = 350, SIDE = 16, TILES = 960, SPRITE_WIDTH = 13, SPRITE_HEIGHT = 10 };

static buffer packed(buffer plain) {
    const lzss_style style = {.flag_order = LSB_FIRST,
                              .word = LZSS_SPLIT,
                              .place_bits = 12,
                              .least_length = 3,
                              .start = 4078,
                              .history = LZ_SPACES};
    buffer out = lzss_pack((rd_span){plain.data, plain.size}, &style);
    buffer_free(&plain);
    return out;
}

static buffer planar(buffer pixels, size_t width, unsigned planes) {
    buffer out = {0};
    for (size_t at = 0; at < pixels.size; at += width) {
        for (unsigned plane = planes; plane > 0; plane--) {
            put_bit_plane(&out, pixels.data + at, width, plane - 1);
        }
    }
    buffer_free(&pixels);
    return out;
}

static buffer scene(void) {
    return in_sixteen_colors(art_scene_bytes(WIDTH, HEIGHT, 0));
}

static buffer sprite(void) {
    return in_sixteen_colors(art_sprite_bytes(SPRITE_WIDTH, SPRITE_HEIGHT, 0, 0));
}

static void put_bank(buffer *out, unsigned planes) {
    buffer rows = planar(sprite(), SPRITE_WIDTH, planes);
    put_u8(out, planes);
    put_le16(out, 4 + rows.size);
    put_le16(out, SPRITE_WIDTH);
    put_le16(out, SPRITE_HEIGHT);
    put_and_free(out, rows);
}

static buffer graphics(unsigned last_planes) {
    buffer out = planar(in_sixteen_colors(art_tiles_bytes(SIDE, SIDE, ART_TILE_KINDS)), SIDE, 4);
    put_until(&out, 0, (size_t)TILES * 128);
    put_bytes(&out, RD_LITERAL("\4\2\0--"));
    put_bank(&out, 4);
    put_bank(&out, last_planes);
    return packed(out);
}

TEST(a_screen_comes_back) {
    buffer pixels = scene();
    const harness_result *result = decode_named("CEGANTRO.PPF", packed(planar(scene(), WIDTH, 4)));
    expect_ok(result, "simcity-screen");
    expect_picture(result, "screen.png", WIDTH, HEIGHT, pixels.data);
    buffer_free(&pixels);
}

TEST(tiles_and_banks_come_back) {
    buffer tile = in_sixteen_colors(art_tiles_bytes(SIDE, SIDE, 1));
    buffer pixels = sprite();
    const harness_result *result = decode_named("CEGADAT.PGF", graphics(1));
    expect_ok(result, "simcity-graphics");
    expect_region(expect_artifact(result, "tiles.png"), 0, 0, SIDE, SIDE, tile.data);
    expect_picture(result, "banks/00-00.png", SPRITE_WIDTH, SPRITE_HEIGHT, pixels.data);
    assert_int_equal(expect_artifact(result, "banks/01-00.png")->palette.colors[1].red, 255);
    buffer_free(&tile);
    buffer_free(&pixels);
}

TEST(a_bad_bank_keeps_those_before_it) {
    expect_error(decode_named("CEGADAT.PGF", graphics(5)), STATUS_PARTIAL, RD_CORRUPT, "bank 1");
    expect_error(decode_named("CEGADAT.PGF", cut_by(graphics(1), 4)), STATUS_PARTIAL, RD_CORRUPT,
                 "early");
}

CORPUS(simcity) {
    add_file(out, "simcity-screen", "CEGANTRO.PPF", packed(planar(scene(), WIDTH, 4)));
    add_file(out, "simcity-graphics", "CEGADAT.PGF", graphics(1));
    add_seed(out, "simcity-graphics", "seeds/CEGADAT.PGF", NULL, graphics(5));
    add_seed(out, "simcity-graphics", "seeds/cut/CEGADAT.PGF", NULL, BYTES("\1a"));
    add_seed(out, "simcity-screen", "seeds/CEGACUT.PPF", NULL, BYTES("\1a"));
}
