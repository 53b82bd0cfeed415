#include "westwood.h"

enum { WIDTH = 48, HEIGHT = 30, SIZE = WIDTH * HEIGHT, FRAMES = 3 };

/* Frees the frames. An empty first one is absent. The longest header comes with a palette. */
static buffer wsa(size_t header_size, buffer frames[FRAMES + 1]) {
    bool has_palette = header_size == 14;
    buffer out = {0};
    put_le16(&out, FRAMES);
    put_bytes(&out, "\5\0\7\0", has_palette ? 4 : 0);
    put_le16(&out, WIDTH);
    put_le16(&out, HEIGHT);
    put_le16(&out, SIZE);
    put_bytes(&out, has_palette ? "\1\0" : "\0\0", header_size > 8 ? 2 : 0);
    size_t offset = header_size + sizeof(uint32_t) * (FRAMES + 2);
    for (size_t i = 0; i <= FRAMES; i++) {
        put_le32(&out, i == 0 && frames[0].size == 0 ? 0 : offset);
        offset += frames[i].size;
    }
    put_le32(&out, frames[FRAMES].size == 0 ? 0 : offset);
    put_and_free(&out, has_palette ? art_palette_bytes() : (buffer){0});
    for (size_t i = 0; i <= FRAMES; i++) {
        put_and_free(&out, frames[i]);
    }
    return out;
}

/* The scenes follow blankness, and the last delta leads back to the first of them. */
static buffer film(size_t header_size, const buffer scenes[FRAMES]) {
    uint8_t blank[SIZE] = {0};
    buffer frames[FRAMES + 1];
    for (size_t i = 0; i <= FRAMES; i++) {
        buffer before = i == 0 ? (buffer){.data = blank, .size = SIZE} : scenes[i - 1];
        frames[i] = westwood_packed(westwood_delta(before, scenes[i % FRAMES]));
    }
    return wsa(header_size, frames);
}

static buffer sunrise(size_t header_size) {
    uint8_t pixels[FRAMES][SIZE];
    buffer scenes[FRAMES];
    for (unsigned i = 0; i < FRAMES; i++) {
        art_scene(pixels[i], WIDTH, HEIGHT, i);
        scenes[i] = (buffer){.data = pixels[i], .size = SIZE};
    }
    return film(header_size, scenes);
}

/* It goes on from another film and does not loop. Its second frame starts with 1, 2. */
static buffer sequel(buffer last_delta) {
    return wsa(8, (buffer[FRAMES + 1]){[1] = westwood_packed(BYTES("\2\1\2\x80\0\0")),
                                       westwood_packed(last_delta)});
}

TEST(random_frames_come_back_under_each_header) {
    rng random = {2};
    for (unsigned round = 0; round < 12; round++) {
        uint8_t pixels[FRAMES][SIZE];
        buffer scenes[FRAMES];
        for (size_t i = 0; i < FRAMES; i++) {
            rng_fill_compressible(&random, pixels[i], SIZE, 2U << round % 8);
            memset(pixels[i] + 300 * i, (int)round, 200);
            scenes[i] = (buffer){.data = pixels[i], .size = SIZE};
        }
        const harness_result *result =
            decode_named("A", film((size_t[]){8, 10, 14}[round % 3], scenes));
        expect_ok(result, "westwood-wsa");
        for (unsigned i = 0; i < FRAMES; i++) {
            expect_picture(result, rd_print("frames/%03u.png", i).chars, WIDTH, HEIGHT, pixels[i]);
        }
        expect_no_artifact(result, "frames/003.png");
        expect_facts(result, "info.json", "{'frame_count':3,'continues':false,'y':%d}",
                     round % 3 == 2 ? 7 : 0);
    }
}

TEST(a_sequel_starts_blank) {
    const harness_result *result = decode_named("A", sequel(BYTES("\x81\0\2\7\x80\0\0")));
    expect_picture(result, "frames/000.png", WIDTH, HEIGHT, (uint8_t[SIZE]){0});
    const artifact *last =
        expect_picture(result, "frames/002.png", WIDTH, HEIGHT, (uint8_t[SIZE]){1, 5, 7});
    assert_int_equal(last->shape.frame_ms, 100);
    expect_facts(result, "info.json", "{'continues':true}");
}

TEST(the_frames_before_the_damage_are_kept) {
    const harness_result *result = decode_named("A", sequel(BYTES("\x80\x9F\5\2\1\1\x80\0\0")));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "outside the picture");
    expect_facts(result, "info.json", "{'frame_count':2}");
    expect_no_artifact(result, "frames/002.png");
    expect_error(decode_named("A", sequel(BYTES("\1\1"))), STATUS_PARTIAL, RD_CORRUPT, "ends");
}

TEST(a_cut_file_must_be_named) {
    expect_unknown(decode_named("A.WSA", cut_by(sunrise(8), 1)));
    decode_case cut = {.name = "A", .bytes = cut_by(sunrise(8), 1), .format = "westwood-wsa"};
    expect_error(decode_and_free(cut), STATUS_PARTIAL, RD_TRUNCATED, "ends");
    expect_cuts_noticed((decode_case){.name = "A", .bytes = sunrise(14)});
    expect_padding_ignored((decode_case){.name = "A", .bytes = sunrise(10)});
}

CORPUS(westwood_wsa) {
    add_file(out, "westwood-wsa", "westwood/SUNRISE.WSA", sunrise(14));
    add_seed(out, "westwood-wsa", "seeds/FLAGS.WSA", NULL, sunrise(10));
    add_seed(out, "westwood-wsa", "seeds/SEQUEL.WSA", NULL, sequel(BYTES("\x80\0\0")));
}
