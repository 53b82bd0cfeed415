#include "sixteen.h"
#include "support/kit.h"
#include "support/layouts.h"

enum { WIDTH = 320, HEIGHT = 200, SIDE = 16, TILE = SIDE * SIDE };

static buffer scene(void) {
    return in_sixteen_colors(art_scene_bytes(WIDTH, HEIGHT, 0));
}

static buffer screen(void) {
    buffer out = BYTES("\x40\x1F");
    buffer pixels = scene();
    for (unsigned i = 0; i < 4; i++) {
        buffer plane = {0};
        put_bit_plane(&plane, pixels.data, pixels.size, i);
        put_flagged_runs(&out, plane.data, plane.size);
        buffer_free(&plane);
    }
    buffer_free(&pixels);
    return out;
}

static buffer overlong_screen(void) {
    return followed_by(BYTES("\x40\x1F"), 0xFF, 200);
}

static buffer tile_pixels(void) {
    return in_sixteen_colors(art_tiles_bytes(SIDE, SIDE, ART_TILE_KINDS));
}

static buffer tiles(void) {
    buffer out = filled(0, 4);
    buffer pixels = tile_pixels();
    for (size_t at = 0; at < pixels.size; at += TILE) {
        put_bit_planes(&out, pixels.data + at, TILE, 4);
    }
    buffer_free(&pixels);
    return out;
}

static buffer level(void) {
    return joined(BYTES("\x80\0\x0A\0"), art_level_bytes(128, 10));
}

TEST(a_screen_comes_back) {
    buffer pixels = scene();
    const harness_result *result = decode_named("SYS000.EGA", screen());
    expect_ok(result, "comic-screen");
    expect_picture(result, "screen.png", WIDTH, HEIGHT, pixels.data);
    buffer_free(&pixels);
    expect_tail_unread((decode_case){.name = "SYS000.EGA", .bytes = screen()});
    expect_error(decode_named("A.EGA", overlong_screen()), STATUS_FAILED, RD_CORRUPT, "a run");
}

TEST(tiles_make_a_sheet) {
    buffer pixels = tile_pixels();
    const harness_result *result = decode_named("HILL.TT2", tiles());
    expect_ok(result, "comic-tiles");
    expect_region(expect_artifact(result, "tiles.png"), SIDE, 0, SIDE, SIDE, pixels.data + TILE);
    buffer_free(&pixels);
}

TEST(a_level_is_drawn_with_its_tiles) {
    buffer pixels = tile_pixels();
    const harness_result *result = decode_and_free(
        (decode_case){.name = "hill1.pt", .bytes = level(), .companions = {{"HILL.TT2", tiles()}}});
    expect_ok(result, "comic-level");
    size_t tile = art_level(3, 9, 10);
    assert_int_equal(map_cell(expect_json(result, "map.tmj"), "tiles", 3, 9), tile + 1);
    expect_region(expect_artifact(result, "map.png"), 3 * SIDE, 9 * SIDE, SIDE, SIDE,
                  pixels.data + tile * TILE);
    buffer_free(&pixels);
    expect_missing(decode_named("HILL1.PT", level()), "HILL.TT2");
}

CORPUS(comic) {
    add_file(out, "comic-screen", "SYS000.EGA", screen());
    add_file(out, "comic-tiles", "HILL.TT2", tiles());
    add_file(out, "comic-level", "HILL0.PT", level());
    add_seed(out, "comic-screen", "seeds/LONG.EGA", NULL, overlong_screen());
    add_seed(out, "comic-tiles", "seeds/CUT.TT2", NULL, cut_to(tiles(), 9));
    add_seed(out, "comic-level", "seeds/CUT0.PT", NULL, level());
    add_seed(out, "comic-level", "seeds/BARE0.PT", NULL, level());
    add_seed(out, "comic-level", "seeds/WIDE0.PT", NULL, with_byte(level(), 0, 1));
}
