#include "fixture.h"
#include "support/variants.h"

enum { WIDTH_AT = 26, HEIGHT_AT = 28, SHOT_FRAMES_AT = 52, COMMANDS_SIZE_AT = 56 };
enum { PIXELS_SIZE_AT = 58, COMMAND_STARTS_AT = 60, PIXEL_STARTS_AT = 140 };

static const harness_result *decode_sprites(buffer member) {
    return decode_game(build_game((game_plan){.sprites = member}));
}

static buffer two_sprites(void) {
    static const sprite_plan plans[] = {{"First", 8, 2, 1,
                                         (const uint8_t *)"abcdefghijklmnop"
                                                          "ABCDEFGHIJKLMNOP"},
                                        {"Caf\x82", 4, 1, 1, (const uint8_t *)"12345678"}};
    return hocus_encode_sprites(plans, RD_COUNT(plans));
}

/* Both facings of a sprite of 4x2 run these commands on the pixels "abcdefgh". */
static buffer with_commands(const char *commands, size_t size) {
    static const uint8_t blank[4 * 2 * 2];
    buffer member = hocus_encode_sprites(&(sprite_plan){"Test", 4, 2, 1, blank}, 1);
    member.size = SPRITE_HEADER_SIZE;
    set_le16(&member, COMMANDS_SIZE_AT, size);
    set_le16(&member, PIXELS_SIZE_AT, 8);
    set_le16(&member, COMMAND_STARTS_AT + 2 * 20, 0);
    put_bytes(&member, commands, size);
    put_text(&member, "abcdefgh");
    return member;
}

TEST(sheets_come_back) {
    rng random = {1};
    for (unsigned round = 0; round < 10; round++) {
        static uint8_t sheet[2 * 20 * 32 * 16];
        sprite_plan plan = {.name = "Twenty-one characters", .sheet = sheet};
        plan.width = 4 * rng_between(&random, 1, 8);
        plan.height = rng_between(&random, 1, 16);
        plan.frame_count = round == 0 ? 20 : rng_between(&random, 1, 20);
        rng_fill_compressible(&random, sheet, sizeof sheet, 3);
        const harness_result *result = decode_sprites(hocus_encode_sprites(&plan, 1));
        expect_ok(result, "hocus-dat");
        const artifact *picture = expect_picture(
            result, "sprites/000.png", plan.width * plan.frame_count, 2 * plan.height, sheet);
        assert_int_equal(picture->palette.colors[0].alpha, 0);
        expect_facts(result, "info.json",
                     "{'sprites': [{'name': '%s', 'width': %u, 'height': %u, 'frame_count': %u}]}",
                     plan.name, plan.width, plan.height, plan.frame_count);
    }
}

TEST(moves_go_backwards_and_any_unknown_command_ends_a_frame) {
    const harness_result *result =
        decode_sprites(with_commands(RD_LITERAL("\0\x05\1\x50\0\2\1\xAF\xFF\2\x77\2")));
    expect_ok(result, "hocus-dat");
    expect_region(expect_artifact(result, "sprites/000.png"), 0, 0, 4, 2,
                  (const uint8_t *)"e\0g\0a\0c");
}

TEST(a_sprite_without_frames_has_no_picture) {
    const harness_result *result =
        decode_sprites(hocus_encode_sprites(&(sprite_plan){"Unused", 8, 8, 0, NULL}, 1));
    expect_ok(result, "hocus-dat");
    expect_facts(result, "info.json", "{'sprites': [{'frame_count': 0}]}");
    expect_no_artifact(result, "sprites/000.png");
}

TEST(a_frame_cannot_leave_its_box_or_its_data) {
    expect_error(decode_sprites(with_commands(RD_LITERAL("\0\x0F\1\xFF\xFF\2\3"))), STATUS_PARTIAL,
                 RD_CORRUPT, "outside its 4x2");
    expect_error(decode_sprites(with_commands(RD_LITERAL("\0\x0F\2\2\3"))), STATUS_PARTIAL,
                 RD_CORRUPT, "outside its 4x2");
    expect_error(decode_sprites(with_commands(RD_LITERAL("\0\x0F\2"))), STATUS_PARTIAL, RD_CORRUPT,
                 "ends");
    expect_error(decode_sprites(with_commands(RD_LITERAL("\0\1\2\0\2\2\0\4\2\3"))), STATUS_PARTIAL,
                 RD_CORRUPT, "ends");
}

TEST(damage_costs_only_its_own_sprite) {
    static const struct {
        size_t offset;
        uint16_t value;
        const char *words;
    } cases[] = {{WIDTH_AT, 81, "324x2"},
                 {HEIGHT_AT, 201, "8x201"},
                 {HEIGHT_AT, 1, "outside"},
                 {SHOT_FRAMES_AT, 20, "21 frames"},
                 {PIXELS_SIZE_AT, 0xFFFF, "ends"},
                 {COMMAND_STARTS_AT, 0xFFFF, "ends"},
                 {PIXEL_STARTS_AT, 0xFFFF, "sprite 0: a block ends"}};
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        const harness_result *result =
            decode_sprites(with_le16(two_sprites(), cases[i].offset, cases[i].value));
        expect_error(result, STATUS_PARTIAL, RD_CORRUPT, cases[i].words);
        expect_no_artifact(result, "sprites/000.png");
        expect_picture(result, "sprites/001.png", 4, 2, (const uint8_t *)"12345678");
        expect_facts(result, "info.json", "{'sprites': [{'number': 1, 'name': 'Caf\u00e9'}]}");
    }
}

TEST(damaged_headers_cost_only_the_sprites) {
    const buffer members[] = {with_le16(two_sprites(), 0, 0), with_le16(two_sprites(), 0, 441),
                              with_le16(two_sprites(), 0, 2200), cut_to(two_sprites(), 3)};
    for (size_t i = 0; i < RD_COUNT(members); i++) {
        const harness_result *result = decode_sprites(members[i]);
        expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "whole headers");
        expect_artifact(result, "levels/e1l1.tmj");
    }
}
