#include "support/kit.h"

enum { WIDTH = 320, HEIGHT = 168, PIXELS = WIDTH * HEIGHT };

static buffer packed(size_t size, buffer items) {
    buffer out = BYTES("GSC3\0\0\0\0");
    put_le32(&out, size);
    return joined(out, items);
}

/* One row of literals, and a copy that repeats it. */
static buffer packed_screen(void) {
    buffer pixels = art_scene_bytes(WIDTH, 1, 0);
    buffer items = BYTES("\x21\x3F");
    put_and_free(&items, pixels);
    put_u8(&items, 0xC0);
    put_be16(&items, PIXELS - WIDTH - 1);
    put_be16(&items, 0x4000 | (WIDTH - 1));
    return packed(PIXELS, items);
}

static buffer colors(void) {
    buffer out = {0};
    buffer triples = art_palette_rgb();
    for (size_t at = 0; at < triples.size; at += 3) {
        put_u8(&out, 0);
        put_bytes(&out, triples.data + at, 3);
    }
    buffer_free(&triples);
    return out;
}

TEST(literals_and_copies_unpack) {
    buffer file = packed(8, BYTES("\2abc\x83\1\0!"));
    const harness_result *result = decode_named("NOTE", file);
    expect_ok(result, "worms-gsc");
    expect_bytes(result, "files/NOTE", RD_LITERAL("abcbcbc!"));
    expect_ends_checked((decode_case){.name = "SC0.WRW", .bytes = packed_screen()});
}

TEST(two_zeros_lie_before_the_start) {
    expect_bytes(decode_named("A", packed(4, BYTES("\0a\x82\2"))), "files/A", RD_LITERAL("a\0\0a"));
}

TEST(a_bad_stream_names_its_fault) {
    expect_error(decode_named("A", packed(2, BYTES("\0a\x80\3"))), STATUS_FAILED, RD_CORRUPT,
                 "reaches outside");
    expect_error(decode_named("A", packed(1 << 30, BYTES("\0a"))), STATUS_FAILED, RD_UNSUPPORTED,
                 "16 MiB");
}

TEST(a_screen_takes_the_colors_of_its_wct) {
    buffer pixels = art_scene_bytes(WIDTH, 200, 0);
    const harness_result *result =
        decode_and_free((decode_case){.name = "SC0.WRW",
                                      .bytes = copy_of(pixels.data, pixels.size),
                                      .companions = {{"SC0.WCT", with_byte(colors(), 5, 77)}}});
    expect_ok(result, "worms-screen");
    const artifact *picture = expect_picture(result, "screen.png", WIDTH, 200, pixels.data);
    assert_int_equal(picture->palette.colors[1].red, 77);
    expect_missing(decode_named("SC0.WRW", pixels), "SC0.WCT");
}

CORPUS(worms) {
    add_file(out, "worms-gsc", "SC0.WRW", packed_screen());
    add_file(out, NULL, "SC0.WCT", colors());
    add_file(out, "worms-screen", "SC1.WRW", art_scene_bytes(WIDTH, 160, 0));
    add_file(out, NULL, "SC1.WCT", colors());
    add_seed(out, "worms-gsc", "seeds/HUGE", NULL, packed(1 << 30, BYTES("\0a")));
    add_seed(out, "worms-gsc", "seeds/LEAD", NULL, packed(5, BYTES("\0a\x80\2\x82\2")));
    add_seed(out, "worms-gsc", "seeds/FAR", NULL, packed(2, BYTES("\0a\x80\3")));
    add_seed(out, "worms-screen", "seeds/CUT.WRW", NULL, filled(1, WIDTH));
}
