#include "encoders/skyroads/encode.h"
#include "support/decode.h"
#include "support/variants.h"

enum { WIDTH = SKYROADS_SCREEN_WIDTH, HEIGHT = SKYROADS_SCREEN_HEIGHT };

/* In the two files below. */
enum { FIRST_PICTURE = 5 + 5 * 2, FIRST_PATCH = 6 + 5 + 5 * UINT8_MAX + 2 };

static void put_flat(buffer *file, skyroads_area area, uint8_t color) {
    static uint8_t pixels[WIDTH * HEIGHT];
    memset(pixels, color, sizeof pixels);
    skyroads_put_picture(file, area, pixels);
}

static buffer flat_image(skyroads_area area) {
    buffer file = {0};
    skyroads_put_colors(&file, 2);
    put_flat(&file, area, 9);
    return file;
}

static buffer two_pictures(void) {
    buffer file = flat_image((skyroads_area){1, 2, 3, 4});
    put_flat(&file, (skyroads_area){5, 6, 7, 8}, 1);
    return file;
}

/* A patch of index 0 in the corner, then a frame without patches. */
static buffer two_frames(void) {
    buffer file = {0};
    skyroads_put_anim_header(&file, 2);
    put_le16(&file, 1);
    put_flat(&file, (skyroads_area){0, 0, 2, 1}, 0);
    put_le16(&file, 0);
    return file;
}

static const harness_result *decode_pictures(buffer file) {
    return decode_and_free((decode_case){.name = "a.lzs", .bytes = file});
}

static skyroads_area random_picture(rng *random, uint8_t *pixels) {
    skyroads_area area = {.x = rng_below(random, WIDTH)};
    area.y = rng_below(random, HEIGHT);
    area.width = rng_between(random, 1, WIDTH - area.x);
    area.height = rng_between(random, 1, HEIGHT - area.y);
    rng_fill_compressible(random, pixels, (size_t)area.width * area.height, 256);
    return area;
}

TEST(random_pictures_come_back) {
    rng random = {1};
    for (int round = 0; round < 20; round++) {
        static uint8_t pixels[WIDTH * HEIGHT];
        skyroads_area area = random_picture(&random, pixels);
        unsigned count = rng_byte(&random);
        buffer file = {0};
        skyroads_put_colors(&file, count);
        skyroads_put_picture(&file, area, pixels);
        const harness_result *result = decode_pictures(file);
        expect_ok(result, "skyroads-image");
        expect_picture(result, "pictures/000.png", area.width, area.height, pixels);
        expect_facts(result, "info.json",
                     "{'pictures': [{'x': %u, 'y': %u, 'width': %u, 'height': %u,"
                     " 'color_count': %u}]}",
                     area.x, area.y, area.width, area.height, count);
    }
}

TEST(a_picture_has_the_last_palette_before_it) {
    buffer file = two_pictures();
    skyroads_put_colors(&file, 40);
    skyroads_put_colors(&file, 16);
    put_flat(&file, (skyroads_area){0, 0, 24, 2310}, 16);
    const harness_result *result = decode_pictures(file);
    expect_facts(result, "info.json",
                 "{'pictures': [{'color_count': 2}, {'color_count': 2}, {'color_count': 16}]}");
    const rd_palette *palette =
        &expect_picture(result, "pictures/002.png", 24, 2310, NULL)->palette;
    assert_int_equal(palette->count, 256);
    assert_memory_equal(&palette->colors[15], "\xFF\xFF\xFF\xFF\0\0\0\xFF", 8);
}

TEST(index_0_is_opaque_only_in_a_backdrop) {
    const skyroads_area areas[] = {{0, 0, 320, 1}, {0, 1, 320, 1}, {1, 0, 320, 1}, {0, 0, 319, 1}};
    for (size_t i = 0; i < RD_COUNT(areas); i++) {
        const harness_result *result = decode_pictures(flat_image(areas[i]));
        assert_int_equal(expect_artifact(result, "pictures/000.png")->palette.colors[0].alpha,
                         i == 0 ? 255 : 0);
    }
}

TEST(padding_is_no_damage) {
    expect_ok(decode_pictures(followed_by(two_pictures(), 0x1A, 99)), "skyroads-image");
    expect_ok(decode_pictures(followed_by(two_frames(), 0, 99)), "skyroads-anim");
}

TEST(a_tag_alone_is_not_enough) {
    expect_unknown(decode_pictures(with_byte(two_pictures(), 5, 64)));
    expect_unknown(decode_pictures(with_byte(two_pictures(), FIRST_PICTURE, 'p')));
    expect_unknown(decode_pictures(with_byte(two_frames(), 6, 'c')));
}

TEST(damage_keeps_the_pictures_before_it) {
    const harness_result *result = decode_pictures(cut_by(two_pictures(), 1));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "the file ends");
    expect_facts(result, "info.json", "{'pictures': [{'width': 3}]}");
    expect_no_artifact(result, "pictures/001.png");
    expect_error(decode_pictures(followed_by(two_pictures(), 'x', 4)), STATUS_PARTIAL, RD_CORRUPT,
                 "the tag PICT");
    expect_error(decode_pictures(cut_to(two_pictures(), 8)), STATUS_FAILED, RD_TRUNCATED, "ends");
}

TEST(impossible_sizes_are_named) {
    const skyroads_area areas[] = {{0, 0, 321, 1}, {0, 0, 0, 1}, {0, 0, 1, 0}};
    for (size_t i = 0; i < RD_COUNT(areas); i++) {
        const harness_result *result = decode_pictures(flat_image(areas[i]));
        expect_error(result, STATUS_FAILED, RD_CORRUPT,
                     rd_print("%u by %u", areas[i].width, areas[i].height).chars);
        assert_int_equal(result->fault.offset, FIRST_PICTURE);
    }
}

TEST(random_patches_pile_up) {
    enum { FRAMES = 5 };
    static uint8_t screens[1 + FRAMES][HEIGHT][WIDTH];
    static uint8_t pixels[WIDTH * HEIGHT];
    rng random = {2};
    buffer file = {0};
    skyroads_put_anim_header(&file, FRAMES);
    for (unsigned frame = 0; frame < FRAMES; frame++) {
        memcpy(screens[frame + 1], screens[frame], sizeof screens[frame]);
        put_le16(&file, frame % 3);
        for (unsigned patch = 0; patch < frame % 3; patch++) {
            skyroads_area area = random_picture(&random, pixels);
            skyroads_put_picture(&file, area, pixels);
            for (size_t i = 0; i < (size_t)area.width * area.height; i++) {
                screens[frame + 1][area.y + i / area.width][area.x + i % area.width] = pixels[i];
            }
        }
    }
    const harness_result *result = decode_pictures(file);
    expect_ok(result, "skyroads-anim");
    expect_missing(result, "INTRO.LZS");
    expect_facts(result, "info.json", "{'frame_count': 5, 'patch_counts': [0, 1, 2, 0, 1]}");
    for (unsigned frame = 0; frame < FRAMES; frame++) {
        expect_picture(result, rd_print("frames/%03u.png", frame).chars, WIDTH, HEIGHT,
                       (const uint8_t *)screens[frame + 1]);
    }
}

TEST(frames_start_from_the_intro_picture) {
    decode_case input = {
        "ANIM.LZS", two_frames(),
        .companions = {{"intro.lzs", flat_image((skyroads_area){0, 0, 320, 200})}}};
    const harness_result *result = decode(input);
    expect_ok(result, "skyroads-anim");
    expect_region(expect_artifact(result, "frames/001.png"), 0, 0, 3, 2,
                  (const uint8_t[]){0, 0, 9, 9, 9, 9});

    input.companions[0].bytes.size--;
    result = decode(input);
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "INTRO.LZS is damaged");
    expect_region(expect_artifact(result, "frames/001.png"), 2, 0, 1, 1, (const uint8_t[]){0});
    buffer_free(&input.bytes);
    buffer_free(&input.companions[0].bytes);
}

TEST(a_patch_must_lie_on_the_screen) {
    const uint16_t places[] = {WIDTH - 1, WIDTH * HEIGHT};
    for (size_t i = 0; i < RD_COUNT(places); i++) {
        const harness_result *result =
            decode_pictures(with_le16(two_frames(), FIRST_PATCH + 4, places[i]));
        expect_error(result, STATUS_FAILED, RD_CORRUPT, "leaves the screen");
        assert_int_equal(result->fault.offset, FIRST_PATCH);
    }
    expect_ok(decode_pictures(with_le16(two_frames(), FIRST_PATCH + 4, WIDTH * HEIGHT - 2)),
              "skyroads-anim");
}

TEST(the_frame_count_must_agree_with_the_file) {
    const harness_result *result = decode_pictures(with_le16(two_frames(), 4, 3));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "the file ends");
    expect_facts(result, "info.json", "{'frame_count': 2, 'patch_counts': [1, 0]}");
    expect_error(decode_pictures(followed_by(two_frames(), 1, 1)), STATUS_PARTIAL, RD_CORRUPT,
                 "after its last frame");
    expect_error(decode_pictures(with_le16(two_frames(), 4, 0)), STATUS_FAILED, RD_CORRUPT,
                 "no frames");
}
