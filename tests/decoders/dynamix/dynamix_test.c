#include "support/codecs/lzw_pack.h"
#include "support/kit.h"
#include "support/layouts.h"

enum { WIDTH = 32, HEIGHT = 20, STORED = 0, RUNS = 1, LZW = 2 };

static buffer chunk(const char *tag, buffer contents) {
    buffer out = copy_of(tag, 4);
    put_le32(&out, contents.size);
    return joined(out, contents);
}

static buffer tagged(const char *tag, buffer chunks) {
    return with_byte(chunk(tag, chunks), 7, 0x80);
}

static buffer packed(const char *tag, unsigned method, buffer plain) {
    static const lzw_style style = {
        .literal_width = 8, .most_width = 12, .controls = LZW_CLEAR, .has_groups = true};
    buffer out = filled(method, 1);
    put_le32(&out, plain.size);
    if (method == LZW) {
        put_and_free(&out, lzw_pack((rd_span){plain.data, plain.size}, &style, 50));
    } else if (method == RUNS) {
        put_flagged_runs(&out, plain.data, plain.size);
    } else {
        put_bytes(&out, plain.data, plain.size);
    }
    buffer_free(&plain);
    return chunk(tag, out);
}

static buffer scene(void) {
    return art_scene_bytes(WIDTH, HEIGHT, 0);
}

static buffer halves(unsigned shift) {
    buffer out = scene();
    for (size_t i = 0; i < out.size / 2; i++) {
        out.data[i] =
            (uint8_t)(out.data[2 * i] >> shift << 4 | (out.data[2 * i + 1] >> shift & 15));
    }
    return cut_to(out, out.size / 2);
}

static buffer planes(unsigned method) {
    return joined(packed("BIN:", method, halves(0)), packed("VGA:", method, halves(4)));
}

static buffer screen(buffer pixels) {
    return tagged("SCR:", joined(chunk("DIM:", BYTES("\x20\0\x14\0")), pixels));
}

static buffer palette(void) {
    return tagged("PAL:", chunk("VGA:", art_palette_bytes()));
}

/* The scene's upper half, an unused slot, and its lower half. */
static buffer plain_sprites(void) {
    return tagged(
        "BMP:", joined(chunk("INF:", BYTES("\3\0\x20\0\0\0\x20\0\x0A\0\0\0\x0A\0")), planes(RUNS)));
}

/* 70x2: a row that is filled in two steps, and back by 6 + 64 for three pixels behind a gap. */
static buffer drawn_sprite(void) {
    buffer chunks = chunk("INF:", BYTES("\1\0\x46\0\2\0"));
    put_and_free(&chunks, chunk("SCN:", BYTES("\x10\xBF\1\x87\2\6\1\x42\xC3\x34\x50\x40")));
    return tagged("BMP:", joined(chunks, chunk("OFF:", filled(0, 4))));
}

static buffer volume(member_list members) {
    buffer out = {0};
    for (size_t i = 0; i < members.count; i++) {
        put_text_field(&out, members.at[i].name, 13, 0);
        put_le32(&out, members.at[i].bytes.size);
        put_bytes(&out, members.at[i].bytes.data, members.at[i].bytes.size);
    }
    return out;
}

TEST(a_volume_gives_its_members) {
    expect_members(decode_named("VOLUME.001", volume(sample_members())), "dynamix-volume",
                   sample_members());
    expect_member_lost(decode_named("resource.002", cut_by(volume(sample_members()), 1)),
                       sample_members(), 2, RD_TRUNCATED, "");
}

TEST(screens_are_unpacked_by_each_method) {
    buffer pixels = scene();
    for (unsigned method = STORED; method <= LZW; method++) {
        const harness_result *result = decode_named("A.SCR", screen(planes(method)));
        expect_picture(result, "image.png", WIDTH, HEIGHT, pixels.data);
        expect_missing(result, "A.PAL");
        result = decode_named("A.SCR", screen(packed("MA8:", method, scene())));
        expect_picture(result, "image.png", WIDTH, HEIGHT, pixels.data);
    }
    buffer_free(&pixels);
}

TEST(sprites_lie_end_to_end) {
    buffer pixels = scene();
    const harness_result *result = decode_named("A.BMP", plain_sprites());
    expect_ok(result, "dynamix-bitmaps");
    expect_no_artifact(result, "sprites/001.png");
    expect_picture(result, "sprites/002.png", WIDTH, HEIGHT / 2, pixels.data + pixels.size / 2);
    buffer_free(&pixels);
}

TEST(the_games_common_palette_is_a_guess_for_a_picture_without_its_own) {
    const char *const names[] = {"A.PAL", "TIM.PAL", "GAME.PAL"};
    for (size_t i = 0; i < RD_COUNT(names); i++) {
        const harness_result *result = decode_and_free((decode_case){
            .name = "A.BMP", .bytes = drawn_sprite(), .companions = {{names[i], palette()}}});
        expect_ok(result, "dynamix-bitmaps");
        if (i == 0) {
            assert_int_equal(result->missing.size, 0);
        } else {
            expect_missing(result, "A.PAL");
        }
    }
}

TEST(commands_draw_a_sprite) {
    const harness_result *result = decode_named("A.BMP", drawn_sprite());
    const artifact *sprite = expect_picture(result, "sprites/000.png", 70, 2, NULL);
    expect_region(sprite, 62, 0, 2, 1, (const uint8_t[]){0x11, 0x12});
    expect_region(sprite, 1, 1, 5, 1, (const uint8_t[]){0, 0x13, 0x14, 0x15, 0});
}

TEST(errors_name_their_cause) {
    expect_error(decode_named("A.BMP", with_byte(drawn_sprite(), 18, 69)), STATUS_FAILED,
                 RD_CORRUPT, "outside");
    expect_error(decode_named("A.SCR", screen(planes(3))), STATUS_FAILED, RD_UNSUPPORTED,
                 "method 3");
    expect_error(decode_named("A.SCR", screen(chunk("VQT:", filled(1, 9)))), STATUS_FAILED,
                 RD_UNSUPPORTED, "VQT");
}

TEST(their_ends_are_known) {
    expect_ends_checked((decode_case){.name = "A.SCR", .bytes = screen(planes(LZW))});
    expect_ends_checked((decode_case){.name = "A.BMP", .bytes = drawn_sprite()});
    expect_ends_checked((decode_case){.name = "A.PAL", .bytes = palette()});
}

static void add_seeds(corpus *out) {
    const char *screens = "dynamix-screen";
    const char *bitmaps = "dynamix-bitmaps";
    add_seed(out, screens, "seeds/STORED.SCR", NULL, screen(planes(STORED)));
    add_seed(out, screens, "seeds/GREY.SCR", NULL, screen(packed("BIN:", RUNS, halves(0))));
    add_seed(out, screens, "seeds/BYTES.SCR", "palette=NONE", screen(packed("MA8:", LZW, scene())));
    add_seed(out, screens, "seeds/METHOD.SCR", NULL, screen(planes(3)));
    add_seed(out, screens, "seeds/SMALL.SCR", NULL, tagged("SCR:", planes(LZW)));
    add_seed(out, screens, "seeds/EMPTY.SCR", NULL, with_byte(screen(planes(LZW)), 16, 0));
    add_seed(out, screens, "seeds/VQT.SCR", NULL, screen(chunk("VQT:", filled(1, 9))));
    add_seed(out, bitmaps, "seeds/NARROW.BMP", NULL, with_byte(drawn_sprite(), 18, 69));
    add_seed(out, bitmaps, "seeds/EMPTY.BMP", NULL, with_byte(drawn_sprite(), 18, 0));
    add_seed(out, bitmaps, "seeds/LOW.BMP", NULL, with_byte(drawn_sprite(), 20, 1));
    add_seed(out, bitmaps, "seeds/OTHER.BMP", NULL, palette());
    add_seed(out, "dynamix-palette", "seeds/EGA.PAL", NULL, with_byte(palette(), 8, 'E'));
    add_seed(out, "dynamix-volume", "seeds/VOLUME.001", NULL, volume(sample_members()));
}

CORPUS(dynamix) {
    buffer member = drawn_sprite();
    add_file(out, "dynamix-volume", "RESOURCE.001",
             volume((member_list){1, {{"BAR.BMP", member}}}));
    add_file(out, "dynamix-bitmaps", "BAR.BMP", member);
    add_file(out, "dynamix-bitmaps", "HILLS.BMP", plain_sprites());
    add_file(out, "dynamix-screen", "HILLS.SCR", screen(planes(LZW)));
    add_file(out, "dynamix-palette", "HILLS.PAL", palette());
    add_seeds(out);
}
