#include "support/carving.h"
#include "support/codecs/lzw_pack.h"
#include "support/kit.h"

enum { WIDTH = 40, HEIGHT = 27, SIZE = WIDTH * HEIGHT, INTERLACED = 0x40, HAS_COLORS = 0x80 };
enum { KEEP = 1, CLEAR = 2, RESTORE = 3, OPAQUE = -1 };

typedef struct picture {
    unsigned x, y, width, height, flags;
    uint8_t literal_width; /* 8 if not given */
    const void *indices;
    size_t clear_after, lacking;
} picture;

static buffer header(unsigned width, unsigned height) {
    buffer out = BYTES("GIF89a");
    put_le16(&out, width);
    put_le16(&out, height);
    put_bytes(&out, "\x87\0\0", 3);
    return joined(out, art_palette_rgb());
}

static buffer control(unsigned disposal, unsigned hundredths, int key) {
    buffer out = BYTES("!\xF9\4");
    put_u8(&out, disposal << 2 | (key != OPAQUE));
    put_le16(&out, hundredths);
    put_le16(&out, (uint8_t)key);
    return out;
}

static buffer stored_rows(picture from) {
    static const unsigned passes[][2] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}};
    if ((from.flags & INTERLACED) == 0) {
        return copy_of(from.indices, (size_t)from.width * from.height);
    }
    buffer rows = {0};
    for (size_t pass = 0; pass < RD_COUNT(passes); pass++) {
        for (size_t y = passes[pass][0]; y < from.height; y += passes[pass][1]) {
            put_bytes(&rows, (const uint8_t *)from.indices + y * from.width, from.width);
        }
    }
    return rows;
}

/* Its own colours, if it has any, are two: 1, 2, 3 and 4, 5, 6. */
static buffer image(picture from) {
    lzw_style style = {.literal_width = from.literal_width != 0 ? from.literal_width : 8,
                       .most_width = 12,
                       .controls = LZW_CLEAR_AND_END};
    buffer out = BYTES(",");
    put_le16(&out, from.x);
    put_le16(&out, from.y);
    put_le16(&out, from.width);
    put_le16(&out, from.height);
    put_u8(&out, from.flags);
    put_bytes(&out, "\1\2\3\4\5\6", (from.flags & HAS_COLORS) != 0 ? 6 : 0);
    put_u8(&out, style.literal_width);
    buffer rows = stored_rows(from);
    buffer codes =
        lzw_pack((rd_span){rows.data, rows.size - from.lacking}, &style, from.clear_after);
    for (size_t done = 0; done < codes.size; done += UINT8_MAX) {
        size_t size = rd_min(codes.size - done, UINT8_MAX);
        put_u8(&out, size);
        put_bytes(&out, codes.data + done, size);
    }
    buffer_free(&rows);
    buffer_free(&codes);
    return followed_by(out, 0, 1);
}

static buffer gif(unsigned width, unsigned height, buffer blocks) {
    return followed_by(joined(header(width, height), blocks), ';', 1);
}

static buffer scene(unsigned variant, picture style) {
    uint8_t pixels[SIZE];
    art_scene(pixels, WIDTH, HEIGHT, variant);
    style.width = WIDTH;
    style.height = HEIGHT;
    style.indices = pixels;
    return image(style);
}

static buffer still(picture style) {
    return gif(WIDTH, HEIGHT, scene(0, style));
}

static buffer dot(unsigned x, unsigned y) {
    return image((picture){x, y, 1, 1, HAS_COLORS, .indices = "\1"});
}

static buffer walk(void) {
    buffer blocks = BYTES("!\xFF\13NETSCAPE2.0\3\1\5\0\0!\xFE\2hi\0");
    put_and_free(&blocks, joined(control(KEEP, 20, OPAQUE), scene(0, (picture){0})));
    for (unsigned i = 0; i < 3; i++) {
        uint8_t pixels[16 * 16];
        art_sprite(pixels, 16, 16, i, 0);
        put_and_free(&blocks, control(RESTORE - i % 2, 10 * i, 0));
        put_and_free(&blocks, image((picture){14 * i, 12, 16, 16, .indices = pixels}));
    }
    return gif(WIDTH, HEIGHT, blocks);
}

static buffer oddities(void) {
    buffer blocks = joined(control(KEEP, 1, 1), BYTES("\0\0!\1\1x\0!\xF9\1x\0"));
    buffer file = joined(BYTES("GIF87a\0\0\0\0\0\0\x11"), blocks);
    return joined(file, image((picture){5, 6, 2, 1, .indices = "\1\7"}));
}

static buffer many_dots(unsigned side, unsigned count) {
    buffer blocks = {0};
    for (unsigned i = 0; i < count; i++) {
        put_and_free(&blocks, dot(i, 0));
    }
    return gif(side, side, blocks);
}

TEST(imagex_is_a_gif) {
    buffer file = many_dots(1, 1);
    memcpy(file.data, RD_LITERAL("IMAGEX"));
    const harness_result *result = decode_named("TITLE.VGA", file);
    expect_ok(result, "gif");
    expect_picture(result, "image.png", 1, 1, NULL);
}

TEST(random_images_come_back) {
    static uint8_t pixels[120 * 90];
    rng random = {1};
    for (unsigned round = 0; round < 20; round++) {
        picture from = {.width = 120, .height = round < 10 ? 1 + round : 90, .indices = pixels};
        from.flags = round % 3 != 0 ? INTERLACED : 0;
        from.literal_width = (uint8_t)(2 + round % 10);
        from.clear_after = round % 2 * 700UL;
        rng_fill_compressible(&random, pixels, sizeof pixels, 1U << rd_min(from.literal_width, 8));
        const harness_result *result = decode_named("A", gif(1, 1, image(from)));
        expect_ok(result, "gif");
        expect_picture(result, "image.png", from.width, from.height, pixels);
    }
}

TEST(a_still_keeps_its_place_and_transparent_index) {
    buffer file = gif(9, 9, joined(control(KEEP, 5, 1), dot(3, 4)));
    const harness_result *result = decode_named("A", file);
    assert_int_equal(expect_picture(result, "image.png", 1, 1, NULL)->shape.frame_ms, 0);
    expect_facts(result, "info.json", "{'x':3,'y':4,'transparent_index':1}");
}

TEST(fillers_text_and_a_missing_trailer_are_no_damage) {
    const harness_result *result = decode_named("A", oddities());
    expect_ok(result, "gif");
    const artifact *saved = expect_picture(result, "image.png", 2, 1, (const uint8_t *)"\1\7");
    assert_int_equal(saved->shape.aspect.width, 32);
    expect_facts(result, "info.json", "{'transparent_index':null}");
}

TEST(disposal_clears_or_restores_and_images_are_clipped) {
    buffer blocks = image((picture){0, 0, 3, 1, HAS_COLORS, .indices = "\0\0\0"});
    put_and_free(&blocks, joined(control(RESTORE, 7, OPAQUE), dot(0, 0)));
    put_and_free(&blocks, control(CLEAR, 0, 0));
    put_and_free(&blocks, image((picture){1, 0, 3, 2, HAS_COLORS, .indices = "\0\1\1\1\1\1"}));
    put_and_free(&blocks, dot(9, 0));
    const harness_result *result = decode_named("A", gif(2, 1, blocks));
    expect_ok(result, "gif");
    expect_bytes(result, "frames/0001.png", RD_LITERAL("\4\5\6\xFF\1\2\3\xFF\1\2\3\xFF"));
    expect_bytes(result, "frames/0002.png", RD_LITERAL("\1\2\3\xFF\1\2\3\xFF\4\5\6\xFF"));
    expect_bytes(result, "frames/0003.png", RD_LITERAL("\1\2\3\xFF\0\0\0\0\0\0\0\0"));
    assert_int_equal(expect_artifact(result, "frames/0000.png")->shape.frame_ms, 100);
    assert_int_equal(expect_artifact(result, "frames/0001.png")->shape.frame_ms, 70);
    expect_facts(result, "info.json",
                 "{'width':3,'loops':null,'frames':[{'delay_ms':0},{'delay_ms':70},{},{}]}");
}

TEST(a_short_still_keeps_its_rows) {
    uint8_t pixels[SIZE];
    art_scene(pixels, WIDTH, HEIGHT, 0);
    memset(pixels + SIZE - WIDTH, 0, WIDTH);
    const harness_result *result = decode_named("A", still((picture){.lacking = WIDTH}));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "after 26 of an image's 27 rows");
    expect_picture(result, "image.png", WIDTH, HEIGHT, pixels);

    result = decode_named("A", cut_by(still((picture){.flags = INTERLACED}), 20));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "the file ends after");
    expect_region(expect_artifact(result, "image.png"), 0, 0, WIDTH, 1, pixels);
}

TEST(a_cut_animation_keeps_its_frames) {
    const harness_result *result = decode_named("A", cut_by(walk(), 20));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "the file ends");
    expect_facts(result, "info.json", "{'frame_count':3,'loops':5}");
}

TEST(damage_is_named) {
    expect_error(decode_named("A", gif(1, 1, joined(dot(0, 0), BYTES("?")))), STATUS_PARTIAL,
                 RD_CORRUPT, "unknown byte 0x3F");
    expect_error(decode_named("A", gif(1, 1, (buffer){0})), STATUS_FAILED, RD_CORRUPT, "no image");
    expect_error(decode_named("A", gif(1, 1, with_byte(dot(0, 0), 16, 12))), STATUS_FAILED,
                 RD_CORRUPT, "code size of 12");
}

TEST(a_small_file_cannot_ask_for_much) {
    buffer huge = with_le16(with_le16(dot(0, 0), 5, 60000), 7, 60000);
    expect_error(decode_named("A", gif(1, 1, huge)), STATUS_FAILED, RD_LIMIT, "60000x60000");
    expect_error(decode_named("A", many_dots(9000, 2)), STATUS_FAILED, RD_LIMIT, "9000x9000");
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A", .bytes = still((picture){0})});
    expect_tail_unread((decode_case){.name = "A", .bytes = walk()});
    expect_cuts_survived((decode_case){.name = "A", .bytes = walk()});
}

TEST(only_a_whole_gif_is_carved) {
    buffer whole = walk();
    expect_carved(whole, "gif", whole.size);
    expect_carved(cut_by(walk(), 1), "gif", 0);
    expect_carved(gif(1, 1, (buffer){0}), "gif", 0);
    expect_carved_behind(walk(), "gif", "gif");
}

static decode_case without_colors(unsigned image_count, const char *options) {
    buffer file = BYTES("GIF89a\1\0\1\0\0\0\0");
    for (unsigned i = 0; i < image_count; i++) {
        put_and_free(&file, image((picture){.width = 1, .height = 1, .indices = "\5"}));
    }
    return (decode_case){.name = "A",
                         .bytes = followed_by(file, ';', 1),
                         .options = options,
                         .companions = {{"A.PAL", filled(200, 768)}}};
}

TEST(the_users_palette_goes_only_to_images_without_one) {
    expect_picture(decode_and_free(without_colors(2, NULL)), "frames/0001.png", 1, 1,
                   (const uint8_t *)"\5\5\5\xFF");
    expect_picture(decode_and_free(without_colors(2, "palette=A.PAL")), "frames/0001.png", 1, 1,
                   (const uint8_t *)"\xC8\xC8\xC8\xFF");
    const harness_result *result = decode_and_free(without_colors(1, "palette=A.PAL"));
    assert_int_equal(expect_artifact(result, "image.png")->palette.colors[5].red, 200);
    expect_error(decode_and_free(without_colors(1, "palette=B.PAL")), STATUS_FAILED, RD_BAD_OPTION,
                 "B.PAL");
    buffer colored = gif(1, 1, image((picture){.width = 1, .height = 1, .indices = "\5"}));
    expect_ok(
        decode_and_free((decode_case){.name = "A", .bytes = colored, .options = "palette=B.PAL"}),
        "gif");
}

CORPUS(gif) {
    buffer empty = with_le16(dot(0, 0), 5, 0);
    add_file(out, "gif", "HILLS.GIF", still((picture){0}));
    add_file(out, "gif", "LACED.GIF", still((picture){.flags = INTERLACED}));
    add_file(out, "gif", "WALK.GIF", walk());
    add_seed(out, "gif", "seeds/ODD.GIF", NULL, oddities());
    add_seed(out, "gif", "seeds/SHORT.GIF", NULL, still((picture){.lacking = 9}));
    add_seed(out, "gif", "seeds/CUT.GIF", NULL, cut_by(walk(), 20));
    add_seed(out, "gif", "seeds/OUTSIDE.GIF", NULL, many_dots(1, 3));
    add_seed(out, "gif", "seeds/HUGE.GIF", NULL, many_dots(9000, 2));
    add_seed(out, "gif", "seeds/NONE.GIF", NULL, gif(1, 1, (buffer){0}));
    add_seed(out, "gif", "seeds/EMPTY.GIF", NULL, gif(0, 0, copy_of(empty.data, empty.size)));
    add_seed(out, "gif", "seeds/EMPTIES.GIF", NULL, gif(0, 0, joined(empty, dot(0, 0))));
}
